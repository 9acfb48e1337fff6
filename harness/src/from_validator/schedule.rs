//! Chooses the frame and the shapes of each largest input. In order: each frame with the plain
//! shapes, the themes, each shape alone, and then random mixes.

use fastrand::Rng;

use super::blueprint::Choice;
use super::plan::Plan;
use super::themes::{PLAIN, THEMES};

pub struct Schedule {
    frames: usize,
    /// How many of the listed shapes are the plain ones or a theme.
    themes: usize,
    /// The plain shapes, the themes, and then each shape alone.
    listed: Vec<Plan>,
}

impl Schedule {
    /// `plan` has the validator's rules.
    pub fn new(frames: usize, choices: &[Choice], plan: &Plan) -> Self {
        let mut listed = vec![PLAIN.settings(choices, plan)];
        for theme in THEMES.iter().map(|theme| theme.settings(choices, plan)) {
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
        // A test set may have room for only some of these, and then each site should get a few.
        Rng::with_seed(1).shuffle(&mut listed[themes..]);
        Self { frames, themes, listed }
    }

    /// This many inputs hold every frame and every theme.
    pub fn themed(&self) -> usize {
        self.frames + self.themes - 1
    }

    /// One of the listed shapes, or a mix.
    pub fn any(&self, choices: &[Choice], rng: &mut Rng) -> Plan {
        if rng.bool() {
            self.listed[rng.usize(..self.listed.len())].clone()
        } else {
            self.mixed(choices, rng)
        }
    }

    /// The number of a frame, and the shapes to fill it with.
    pub fn choose(
        &self,
        number: usize,
        main_frame: usize,
        choices: &[Choice],
        rng: &mut Rng,
    ) -> (usize, Plan) {
        if number < self.frames {
            return (number, self.listed[0].clone());
        }

        match self.listed.get(1 + number - self.frames) {
            Some(shapes) => (main_frame, shapes.clone()),
            None => (rng.usize(main_frame..self.frames), self.mixed(choices, rng)),
        }
    }

    /// Any listed shapes, with a few of them changed.
    fn mixed(&self, choices: &[Choice], rng: &mut Rng) -> Plan {
        let mut shapes = self.listed[rng.usize(..self.listed.len())].clone();
        for _ in 0..rng.usize(1..=3) {
            if let Some(Choice { site, options, .. }) = rng.choice(choices) {
                shapes.0.retain(|(other, old)| other != site || !options.contains(old));
                shapes.set(*site, options[rng.usize(..options.len())].clone());
            }
        }
        shapes
    }
}
