//! Runs a private copy of the solver on the failing input, with line numbers and maybe an addition.

use std::time::Duration;

use anyhow::Result;

use super::Failure;
use crate::build::tool_error::ToolError;
use crate::build::{Builder, Profile};
use crate::run::Run;
use crate::run::limits::Limits;
use crate::util::files;

/// Code of ours that goes after the solver's last line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Addition {
    None,
    Sampler,
    Recursion,
}

pub struct Rerun<'a> {
    pub builder: &'a Builder<'a>,
    pub failure: &'a Failure<'a>,
    pub code: String,
}

impl<'a> Rerun<'a> {
    pub fn new(failure: &'a Failure<'a>) -> Result<Self> {
        let code = String::from_utf8(files::read(&failure.overflows.solver.path)?)?;
        Ok(Self { builder: failure.overflows.builder, failure, code })
    }

    pub fn line_count(&self) -> usize {
        self.code.lines().count()
    }

    pub fn line(&self, number: usize) -> Option<String> {
        Some(self.code.trim_start_matches('\u{feff}').lines().nth(number - 1)?.trim().to_owned())
    }

    /// A build with checks is another program: slower in other places, and it stops at the first wrap.
    pub fn profile(&self) -> Profile {
        if self.failure.profile == Profile::Debug { Profile::Debug } else { Profile::Lines }
    }

    pub fn run(&self, profile: Profile, addition: Addition) -> Result<Run> {
        let settings = self.failure.settings();
        let mut source = self.failure.overflows.solver.clone();
        let usual = Limits::on_case(settings, self.failure.answer)?;
        let roomy = Limits::checked(settings);
        // Looking up line numbers takes time too.
        let mut limits =
            Limits { output: usual.output, ..roomy.with_time(roomy.cpu + Duration::from_secs(3)) };
        let added = match addition {
            Addition::None => "",
            Addition::Sampler if cfg!(any(target_os = "linux", target_os = "macos")) => {
                include_str!("sampler.rs")
            }
            Addition::Sampler => {
                limits = usual;
                ""
            }
            Addition::Recursion => {
                limits.stack = usual.stack;
                include_str!("recursion.rs")
            }
        };
        let mut code = self.code.clone();
        if !added.is_empty() {
            source.name += &format!(".{addition:?}");
            code += &format!("\n{}", for_edition(added, &source.edition));
        }
        let ready = self.builder.build_code(&source, code.as_bytes(), profile);
        let ready = ready.map_err(|error| ToolError::of_build(error, source.role, &source.path))?;
        let mut program = ready.program.with_backtrace();
        for (name, value) in [
            ("BOJ_SAMPLE_MICROSECONDS", (usual.cpu / 20).as_micros()),
            ("BOJ_STACK_BYTES", usual.stack.into()),
        ] {
            program.variables.push((name.into(), Some(value.to_string().into())));
        }
        self.failure.overflows.comparer().run(&program, self.failure.input, limits)
    }
}

/// Edition 2024 demands some `unsafe`s that older compilers refuse.
fn for_edition(code: &str, edition: &str) -> String {
    if edition != "2024" {
        return code.to_owned();
    }
    let attributes = [
        "no_mangle",
        "link_section = \".init_array\"",
        "link_section = \"__DATA,__mod_init_func\"",
    ];
    let code = code.replace("extern \"C\" {", "unsafe extern \"C\" {");
    attributes
        .iter()
        .fold(code, |code, attribute| code.replace(attribute, &format!("unsafe({attribute})")))
}
