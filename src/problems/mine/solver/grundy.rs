//! The Grundy value of each region, as the original solution computes it: a shared number counts
//! only for the first region that it touches.

use super::regions::Region;
use super::survey::Survey;
use crate::base::bits::BitSet;
use crate::base::memory::OutOfMemory;

/// The Sprague-Grundy value of a game.
pub type Grundy = u32;

/// The border numbers are counted exactly for this many regions. For later regions, only the parity
/// of the count is kept.
const REGIONS_COUNTED: usize = 20;

pub struct Tally {
    odd_borders: BitSet,
    pub border_counts: [u32; REGIONS_COUNTED],
    /// The XOR of the Grundy values of all regions and isolated numbers.
    pub xor: Grundy,
}

impl Tally {
    pub fn of(survey: &Survey) -> Result<Self, OutOfMemory> {
        let mut tally = Self {
            odd_borders: BitSet::new(survey.region_count())?,
            border_counts: [0; _],
            xor: (survey.isolated_count() % 2) as Grundy,
        };
        survey.for_each_border_number(|number| {
            let [owner, _] = number.regions;
            tally.odd_borders.toggle(owner);
            if let Some(count) = tally.border_counts.get_mut(owner as usize) {
                *count += 1;
            }
        });
        tally.xor =
            (0..survey.region_count()).fold(tally.xor, |xor, region| xor ^ tally.grundy(region));
        Ok(tally)
    }

    pub fn has_odd_border(&self, region: Region) -> bool {
        self.odd_borders.contains(region)
    }

    pub fn grundy(&self, region: Region) -> Grundy {
        1 + Grundy::from(self.has_odd_border(region))
    }
}
