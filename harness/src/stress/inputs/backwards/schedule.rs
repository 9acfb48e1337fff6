//! Chooses the next shapes to try. Many are screened at a tenth of the size, where a slow solver
//! already stands out. The costliest of those grow to the full size, in turn with the themes.

use fastrand::Rng;

use super::blueprint::Choice;
use super::plan::Plan;

/// The shapes of one input, and the frame that gives its sizes.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub frame: usize,
    pub shapes: Plan,
}

pub struct Schedule {
    rng: Rng,
    frames: usize,
    /// The frame that most recipes use.
    main_frame: usize,
    /// The plain shapes, the themes, and then each shape alone.
    listed: Vec<Plan>,
    themes: usize,
    /// Every recipe that was given out, in order.
    pub screened: Vec<Recipe>,
    pub grown: Vec<Recipe>,
    /// The costliest first.
    costs: Vec<(f64, Recipe)>,
}

impl Schedule {
    /// The first of `themes` is the plain one.
    pub fn new(seed: u64, frames: usize, themes: Vec<Plan>, choices: &[Choice]) -> Self {
        let mut listed = Vec::new();
        for theme in themes {
            if !listed.contains(&theme) {
                listed.push(theme);
            }
        }
        let themes = listed.len();
        for choice in choices {
            for option in &choice.options {
                listed.push(listed[0].with(choice.site, option.clone()));
            }
        }
        let mut rng = Rng::with_seed(seed);
        rng.shuffle(&mut listed[themes..]);
        let (screened, grown, costs) = Default::default();
        Self { rng, frames, main_frame: 0, listed, themes, screened, grown, costs }
    }

    /// For a frame whose input was dropped.
    pub fn avoid(&mut self, frame: usize) {
        if frame == self.main_frame && frame + 1 < self.frames {
            self.main_frame += 1;
        }
    }

    /// `cost` is a share of the limits. All costs must be for inputs of one size.
    pub fn learn(&mut self, recipe: Recipe, cost: f64) {
        let place = self.costs.partition_point(|(other, _)| *other >= cost);
        self.costs.insert(place, (cost, recipe));
    }

    pub fn screen_next(&mut self, choices: &[Choice]) {
        // The first themes run at the full size soon anyway.
        let next = self.unused(&self.screened, self.themes.min(4)..self.listed.len());
        let recipe = next.unwrap_or_else(|| self.neighbour(choices));
        self.screened.push(recipe);
    }

    /// The first recipes are the frames, each with the plain shapes.
    pub fn grow_next(&mut self, choices: &[Choice]) {
        let number = self.grown.len();
        let costliest = self.costs.iter().find(|(_, recipe)| !self.grown.contains(recipe)).cloned();
        let usual = self.costs.get(self.costs.len() / 2).map_or(0.0, |(cost, _)| *cost);
        // Half a percent of the limit is noise.
        let stands_out = |cost: f64| cost > 2.0 * usual + 0.005;
        let recipe = match (costliest, self.unused(&self.grown, 0..self.themes)) {
            _ if number < self.frames => Recipe { frame: number, shapes: self.listed[0].clone() },
            (Some((cost, recipe)), _) if stands_out(cost) && number % 4 != 3 => recipe,
            (_, Some(theme)) => theme,
            (Some((_, recipe)), None) if number.is_multiple_of(2) => recipe,
            _ => {
                let next = self.unused(&self.grown, 0..self.listed.len());
                next.unwrap_or_else(|| self.neighbour(choices))
            }
        };
        self.grown.push(recipe);
    }

    fn unused(&self, used: &[Recipe], among: std::ops::Range<usize>) -> Option<Recipe> {
        let recipe = |shapes: &Plan| Recipe { frame: self.main_frame, shapes: shapes.clone() };
        self.listed[among].iter().map(recipe).find(|recipe| !used.contains(recipe))
    }

    /// One of the costliest recipes, or any listed one, with a few shapes changed.
    fn neighbour(&mut self, choices: &[Choice]) -> Recipe {
        let rng = &mut self.rng;
        let mut recipe = match self.costs.get(rng.usize(..6)) {
            Some((_, costly)) if rng.bool() => costly.clone(),
            _ => Recipe {
                frame: self.main_frame,
                shapes: self.listed[rng.usize(..self.listed.len())].clone(),
            },
        };
        if rng.u8(..4) == 0 {
            recipe.frame = rng.usize(self.main_frame..self.frames);
        }
        for _ in 0..rng.usize(1..=3) {
            if let Some(choice) = rng.choice(choices) {
                let option = &choice.options[rng.usize(..choice.options.len())];
                let is_replaced =
                    |(site, old): &(_, _)| *site == choice.site && choice.options.contains(old);
                recipe.shapes.0.retain(|setting| !is_replaced(setting));
                recipe.shapes.set(choice.site, option.clone());
            }
        }
        recipe
    }
}
