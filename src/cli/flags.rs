//! The library's options as command-line flags.

use clap::{Arg, ArgAction, ArgMatches, builder::PossibleValue, parser::ValueSource};

use crate::options::{Options, Spec};

/// A display order that lists a command's own arguments after those that [`flags`] makes.
pub(super) const AFTER_FLAGS: usize = 100;

/// Returns a flag for each option in `specs`, listed under `heading` in the help. These flags come
/// before any whose display order is [`AFTER_FLAGS`].
pub(super) fn flags(specs: &[Spec], heading: Option<&'static str>) -> Vec<Arg> {
    let to_arg = |(order, spec): (usize, &Spec)| {
        let default = spec.default.map(|default| format!(" [default: {}]", default()));
        let arg = Arg::new(spec.name)
            .long(spec.name.replace('_', "-"))
            .help(format!("{}{}", spec.help, default.unwrap_or_default()))
            .help_heading(heading)
            .display_order(order);
        let Some(value) = spec.value else { return arg.action(ArgAction::SetTrue) };
        let action = if spec.is_repeatable { ArgAction::Append } else { ArgAction::Set };
        let arg = arg.value_name(value).action(action);
        let choices = (spec.choices)();
        if choices.is_empty() {
            return arg;
        }
        let choice = |(name, help)| PossibleValue::new(name).help(help);
        arg.value_parser(Vec::from_iter(choices.into_iter().map(choice)))
    };
    specs.iter().enumerate().map(to_arg).collect()
}

/// Returns the text of every argument that the user typed, under the argument's name.
pub(super) fn given(matches: &ArgMatches) -> Options {
    let typed = matches.ids().map(clap::Id::as_str);
    let typed = typed.filter(|name| matches.value_source(name) == Some(ValueSource::CommandLine));
    let texts = |name: &str| {
        let texts = matches.get_raw(name).into_iter().flatten();
        Vec::from_iter(texts.map(|text| (name.to_owned(), text.to_string_lossy().into_owned())))
    };
    typed.flat_map(texts).collect()
}

/// Returns the option `name` with its `value` as a user would type it, such as `--where "states <
/// 9"`.
pub(super) fn flag(name: &str, value: Option<&str>) -> String {
    let flag = format!("--{}", name.replace('_', "-"));
    match value {
        Some(value) if value.is_empty() || value.contains(' ') => format!("{flag} \"{value}\""),
        Some(value) => format!("{flag} {value}"),
        None => flag,
    }
}
