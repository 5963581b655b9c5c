//! Spots an input that was given to the wrong subcommand.

use super::Subcommand;
use crate::problems::About;

/// The name of another problem whose files open the way this text does.
pub fn likelier(opening: &[u8], tried: &About, subcommands: &[Subcommand]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(opening);
    let mut numbers_per_line = text.split(['\n', '\r']).filter_map(|line| {
        let words = line.split_whitespace();
        let all_numbers = words.clone().all(|word| word.parse::<u64>().is_ok());
        Some(words.count()).filter(|&count| all_numbers && count > 0)
    });
    let shape = [numbers_per_line.next()?, numbers_per_line.next()?];
    let likely = subcommands.iter().find(|other| other.about.opening == shape)?;
    Some(likely.about.name).filter(|&name| name != tried.name)
}
