//! Files of other kinds, so that a refusal can say what a file is.

use super::line::Line;

/// A binary file that is known by its first bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryFile {
    /// An archive or a compressed file, with the name of its format.
    Archive(&'static str),
    /// A picture or a document, with the name of its format.
    Picture(&'static str),
}

/// The bytes that a format has at some offset.
const SIGNATURES: [(usize, &[u8], BinaryFile); 13] = [
    (0, b"PK\x03\x04", BinaryFile::Archive("zip")),
    (0, b"\x1f\x8b", BinaryFile::Archive("gzip")),
    (0, b"\xfd7zXZ\0", BinaryFile::Archive("xz")),
    (0, b"\x28\xb5\x2f\xfd", BinaryFile::Archive("zstd")),
    (4, b"1AY&SY", BinaryFile::Archive("bzip2")),
    (0, b"7z\xbc\xaf", BinaryFile::Archive("7z")),
    (257, b"ustar\0", BinaryFile::Archive("tar")),
    (257, b"ustar  \0", BinaryFile::Archive("tar")),
    (0, b"\x89PNG", BinaryFile::Picture("PNG")),
    (0, b"\xff\xd8\xff", BinaryFile::Picture("JPEG")),
    (0, b"GIF8", BinaryFile::Picture("GIF")),
    (8, b"WEBPVP8", BinaryFile::Picture("WebP")),
    (0, b"%PDF-", BinaryFile::Picture("PDF")),
];

impl BinaryFile {
    /// The kind of file that begins with `bytes`, if it is a known one.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        SIGNATURES.into_iter().find_map(|(offset, signature, file)| {
            bytes.get(offset..)?.starts_with(signature).then_some(file)
        })
    }

    /// The error message for a user who gave this file in place of `wanted`, such as "a maze".
    pub fn instead_of(self, wanted: &str) -> String {
        match self {
            Self::Archive(name) => {
                format!("this is an archive ({name}), not {wanted}; unpack it first")
            }
            Self::Picture(name) => format!("this is a picture ({name}), not {wanted}"),
        }
    }
}

/// The message for text that is plainly in some other format.
pub(super) fn describe_text(lines: &[Line]) -> Option<&'static str> {
    let mut filled = lines.iter().filter(|line| !line.is_blank());
    let visible =
        filled.clone().flat_map(|line| line.text.chars()).filter(|it| !it.is_whitespace());
    let opening: String = visible.take(20).collect();
    let is_bit = |field: &str| matches!(field.trim(), "0" | "1");
    let is_csv = |line: &Line| line.text.len() > 2 && line.text.split([',', ';']).all(is_bit);
    let has_floors = |Line { text, .. }: &Line| {
        text.contains('|') && text.contains('_') && text.chars().all(|it| "|_ ".contains(it))
    };
    Some(match &opening {
        _ if opening.is_empty() => "the file is empty; give a maze file",
        it if it.starts_with(r#"{"format":"#) => {
            "this is a record, not a maze; open it with `maze report` or `maze web`"
        }
        it if it.starts_with("{\"") || it.starts_with("[{\"") => "this is JSON, not a maze",
        it if ["<?xml", "<svg", "<!DOCTYPE", "<html"].iter().any(|tag| it.starts_with(tag)) => {
            "this is SVG, HTML or other XML, not a maze"
        }
        it if it.starts_with("typeoctile") => {
            "this is a Moving AI map, which is not read; write it as a block maze, with 'X' for '@'"
        }
        _ if lines.windows(2).any(|pair| pair.iter().all(has_floors)) => {
            "this map has one line for each row of cells, like |_|_|, which is not read; give the \
             walls between the rows lines of their own, like o---o"
        }
        _ if filled.all(is_csv) => {
            "this is a CSV grid, which is not read; write it as a block maze, with 'X' for a block"
        }
        _ => return None,
    })
}
