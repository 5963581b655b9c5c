//! UTF-16 to UTF-8, for bytes that arrive in pieces of any length.

pub struct Utf16 {
    unit_from: fn([u8; 2]) -> u16,
    /// Bytes that wait for the rest of their character.
    pending: Vec<u8>,
    decoded: String,
}

impl Utf16 {
    /// A decoder for the text that follows `mark`, if that is a UTF-16 byte-order mark.
    pub fn after_mark(mark: &[u8]) -> Option<Self> {
        let unit_from = match mark {
            [0xff, 0xfe] => u16::from_le_bytes,
            [0xfe, 0xff] => u16::from_be_bytes,
            _ => return None,
        };
        Some(Self { unit_from, pending: Vec::new(), decoded: String::new() })
    }

    /// Decodes the next piece; an empty one ends the text. A broken character becomes U+FFFD.
    pub fn decode(&mut self, piece: &[u8]) -> &[u8] {
        self.decoded.clear();
        if piece.is_empty() && !self.pending.is_empty() {
            self.pending.clear();
            self.decoded.push(char::REPLACEMENT_CHARACTER);
        }
        self.pending.extend_from_slice(piece);

        let (mut units, _) = self.pending.as_chunks();
        if let [complete @ .., last] = units
            && (0xd800..0xdc00).contains(&(self.unit_from)(*last))
        {
            units = complete;
        }
        let characters = char::decode_utf16(units.iter().copied().map(self.unit_from));
        self.decoded.extend(characters.map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)));
        self.pending.drain(..2 * units.len());
        self.decoded.as_bytes()
    }
}
