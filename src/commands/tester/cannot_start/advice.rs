//! What to do about a command that cannot start. The advice comes from the file that the command
//! names, and lists every step that is still needed, so that it works the first time.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::system::shell_misses_local_file;
use crate::base::text::printable;
use crate::commands::folder::is_input;
use crate::commands::paths::folder_of;
use crate::commands::quoting::word;

const GENERAL: &str = "COMMAND must be a shell command that runs your solution, as in --test ./sol or \
                       --test \"python3 sol.py\"; gridjudge does not compile it for you";
const COMPILE: &str = "compile it first, and give --test the command that runs the program";
const NEEDS_MORE: &str = "it probably needs a program or a library that is not installed, \
                          or it was built for another system, or its build had not finished";
pub const REBUILT: &str = "an earlier run did start, so the program was probably rebuilt or moved \
                           during the test; wait until it is ready, and then run the test again";
pub const MISSING_FILE: &str = "a file in COMMAND was not found; check its name and its folder";
pub const BAD_LINE: &str =
    "the shell could not follow COMMAND; check its quotes and its file names";
pub const NO_REDIRECT: &str =
    "; leave out `<` and its file, because gridjudge sends each input to stdin";
pub const DLL: &str =
    "put your compiler's DLLs first on the PATH, or build the solution with -static";
pub const NETWORK: &str = "cmd.exe cannot start in a network folder, so it ran COMMAND in the Windows \
                           folder; if COMMAND has a relative path, use a full path, or work in a \
                           folder with a drive letter";

enum Kind {
    SourceCode,
    /// This holds the command that runs the file.
    Interpreted(String),
    Executable,
}

/// The file that a command starts with.
struct Program<'a> {
    path: &'a Path,
    /// As much of the first line as a system looks at, with its line end.
    first_line: Vec<u8>,
}

impl<'a> Program<'a> {
    fn at(name: &'a str) -> Option<Self> {
        let (path, mut first_line) = (Path::new(name.trim_matches(['"', '\''])), Vec::new());
        if !path.is_file() || is_input(path) {
            return None;
        }
        // If the file cannot be read, the advice comes from its name alone.
        _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut first_line));
        first_line.truncate(
            first_line.split_inclusive(|&byte| byte == b'\n').next().map_or(0, <[u8]>::len),
        );
        Some(Self { path, first_line })
    }

    fn kind(&self) -> Kind {
        let run_by = |program| Kind::Interpreted(format!("{program} {}", word(self.path)));
        match self.path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("c" | "cc" | "cpp" | "cxx" | "cs" | "go" | "java" | "kt" | "pas" | "rs") => {
                Kind::SourceCode
            }
            Some("py") => run_by(if cfg!(windows) { "python" } else { "python3" }),
            Some("js") => run_by("node"),
            Some("pl") => run_by("perl"),
            Some("rb") => run_by("ruby"),
            Some("jar") => run_by("java -jar"),
            Some("class") => {
                let class = self.path.file_stem().unwrap_or_default();
                Kind::Interpreted(format!(
                    "java -cp {} {}",
                    word(folder_of(self.path)),
                    word(class)
                ))
            }
            _ => Kind::Executable,
        }
    }

    fn is_executable(&self) -> bool {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        #[cfg(unix)]
        return self.path.metadata().is_ok_and(|file| file.mode() & 0o111 != 0);
        #[cfg(not(unix))]
        true
    }

    /// What must be done to the file before the system can run it.
    fn repairs(&self) -> Vec<String> {
        let mut steps = Vec::new();
        if cfg!(unix) && self.first_line.ends_with(b"\r\n") {
            let name = printable(self.path);
            steps.push(format!(
                "the first line of {name} ends in CRLF, so save the file with LF line ends"
            ));
        }
        if !self.is_executable() {
            steps.push(format!("run `chmod +x {}`", word(self.path)));
        }
        steps
    }

    /// The word that makes the shell run this file, and not look for it on the PATH.
    fn as_command(&self) -> String {
        let name = self.path.to_string_lossy();
        match cfg!(windows) {
            true => word(name.replace('/', "\\")),
            false if name.contains('/') => word(self.path),
            false => word(format!("./{name}")),
        }
    }
}

/// If an executable file does not start with `#!`, a Unix shell runs it as a shell script, even if
/// it is written in another language.
pub fn is_read_by_the_shell(command: &str) -> bool {
    let program = words(command).into_iter().next().and_then(Program::at);
    cfg!(unix)
        && program.is_some_and(|it| {
            !matches!(it.kind(), Kind::Executable) && !it.first_line.starts_with(b"#!")
        })
}

/// A Unix shell does not look for a bare name in the current folder. If the system has a command with
/// that name, such as `sum`, the shell runs that command and reports no error.
pub fn misses_local_program(command: &str) -> bool {
    let name = words(command).into_iter().next().filter(|name| !name.contains('/'));
    name.and_then(Program::at).is_some_and(|program| {
        program.is_executable() && shell_misses_local_file(&program.path.to_string_lossy())
    })
}

/// `other_fault` is the advice for a fault that lies outside the program, if the run has shown one.
pub fn of(command: &str, other_fault: Option<&str>) -> String {
    let typed = words(command);
    let program = typed.first().copied().and_then(Program::at);
    let safe = |&it: &&str| if Path::new(it).is_file() { word(it) } else { it.into() };
    let (mut mended, mut steps) = (Vec::from_iter(typed.iter().map(safe)), Vec::new());
    if let Some(program) = &program {
        let name = printable(program.path);
        mended[0] = match program.kind() {
            Kind::SourceCode => return format!("{name} is source code; {COMPILE}"),
            Kind::Interpreted(command) => command,
            Kind::Executable => {
                steps = program.repairs();
                program.as_command()
            }
        };
    } else if cfg!(windows)
        && let Some(path) = typed.first().filter(|it| it.contains('/'))
    {
        let path = printable(path.replace('/', "\\"));
        return format!("cmd.exe needs backslashes in a path, so try `{path}`");
    }
    let mended = mended.join(" ");
    steps.extend((mended != typed.join(" ")).then(|| format!("write --test {}", word(&mended))));
    match (program, other_fault) {
        _ if !steps.is_empty() => steps.join("; then "),
        (Some(_), Some(advice)) => advice.into(),
        (Some(program), None) => format!("{} is there; {NEEDS_MORE}", printable(program.path)),
        (None, _) => GENERAL.into(),
    }
}

/// A whole command may be the name of one file that has spaces in it. Otherwise, the first word also
/// ends at a symbol of the shell, as in `sum|tail`.
fn words(command: &str) -> Vec<&str> {
    if Program::at(command).is_some() {
        return vec![command];
    }
    let (start, rest) = command.split_at(command.find([' ', '|', ';', '<', '>']).unwrap_or(0));
    start.split_whitespace().chain(rest.split_whitespace()).collect()
}
