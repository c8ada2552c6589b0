//! Reading a small file, and replacing one so that a crash or a second copy loses nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

const LONGEST_WAIT: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_millis(2);
const NOT_TEXT: &str =
    "the file is not saved as UTF-8 text; open it in an editor, and use Save As with UTF-8";
const UNFINISHED_WRITE: &str = ".mancala-saving";

pub fn read(path: &Path) -> io::Result<String> {
    read_up_to(path, 1)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn read_up_to(path: &Path, mebibytes: u64) -> io::Result<String> {
    let size = fs::metadata(path)?.len();
    let most = mebibytes << 20;
    let mut bytes = Vec::with_capacity(size.min(most) as usize + 1);
    if size <= most {
        // A pipe has no size until it has been read.
        File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > most {
        return Err(io::Error::other(format!("the file is larger than {mebibytes} MiB")));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(io::Error::other(NOT_TEXT)),
    }
}

/// Like [`read`], for a file that need not exist.
pub fn read_if_present(path: &Path) -> io::Result<Option<String>> {
    match read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// The TOML files in a folder. One that does not exist has none.
pub fn toml_files(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    let is_toml = |entry: &fs::DirEntry| {
        let name = PathBuf::from(entry.file_name());
        let is_hidden = name.to_string_lossy().starts_with('.');
        // Reading a pipe would never end.
        let is_file = entry.file_type().is_ok_and(|it| it.is_file()) || entry.path().is_file();
        is_file
            && !is_hidden
            && name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    };
    match fs::read_dir(folder) {
        Ok(entries) => Ok(entries.flatten().filter(is_toml).collect()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// Makes a new file in one step, without waiting for the disk. It is for text that has another
/// copy, since a power cut may lose it.
pub fn create_unsynced(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().prefix(UNFINISHED_WRITE).tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    put_in_place(file, &folder.join(name))
}

fn put_in_place(file: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut waiting = Some(file.into_temp_path());
    once_free(|| {
        let file = waiting.take().expect("each failure gives it back");
        file.persist(path).map_err(|failure| {
            waiting = Some(failure.path);
            failure.error
        })
    })
}

/// Windows refuses to move a file, or to replace one, while a virus scanner or another copy of
/// this program is reading it.
fn once_free(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        match attempt() {
            Err(error) if is_in_use(&error) && Instant::now() < deadline => thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
}

/// Moves a file while no copy of this program is changing it, and never over another file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let _right = Writer::lock(from)?;
    if to.exists() {
        return Err(io::Error::other(format!("{} exists already", to.display())));
    }
    once_free(|| fs::rename(from, to))
}

/// Says to other copies of this program that something is in use, until it is dropped or the
/// program ends. Where it cannot be said, they are not kept out.
pub struct Reservation {
    path: PathBuf,
    file: Option<File>,
}

impl Reservation {
    /// `None` if another copy holds it.
    pub fn take(path: &Path) -> Option<Self> {
        let _ = path.parent().map(fs::create_dir_all);
        let file = File::create(path).ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Self { path: path.into(), file }),
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if self.file.is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The sole right, among copies of this program, to change one file. Where the system has no
/// file locks, it still replaces the file in one step.
pub struct Writer {
    path: PathBuf,
    folder: PathBuf,
    lock: Option<File>,
}

impl Writer {
    /// Waits for the right to change the file that `path` names or links to.
    pub fn lock(path: &Path) -> io::Result<Self> {
        Self::lock_by(path, File::try_lock)
    }

    fn lock_by(path: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        // A link whose target does not exist yet cannot be canonicalized, but is still followed.
        if let Ok(target) = fs::read_link(&path) {
            path = fs::canonicalize(&path).unwrap_or_else(|_| path.with_file_name("").join(target));
        }
        let folder = path.parent().unwrap_or(&path).to_owned();
        fs::create_dir_all(&folder)?;
        #[cfg(unix)]
        let lock = File::open(&folder)?;
        #[cfg(not(unix))]
        let lock = File::create(folder.join(".mancala-lock"))?;
        // A copy that is suspended in mid-save would hold the lock for ever.
        let deadline = Instant::now() + LONGEST_WAIT;
        while let Err(refusal) = try_lock(&lock) {
            match refusal {
                // Systems say that they have no locks in many ways: ENOSYS, ENOLCK, EBADF on NFS.
                TryLockError::Error(_) => return Ok(Self { path, folder, lock: None }),
                _ if Instant::now() < deadline => thread::sleep(PAUSE),
                _ => return Err(io::Error::other("another program has locked the folder")),
            }
        }
        Ok(Self { path, folder, lock: Some(lock) })
    }

    /// Replaces the file's contents in one step, or not at all.
    pub fn replace(self, text: &str) -> io::Result<()> {
        let old = fs::metadata(&self.path).ok();
        match &old {
            Some(old) if !old.is_file() => {
                return Err(io::Error::other("it is not a regular file"));
            }
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("the file is read-only"));
            }
            _ => {}
        }
        let mut builder = tempfile::Builder::new();
        if self.lock.is_some() {
            // One fixed name is enough under the lock, and clears what a killed copy left behind.
            let _ = fs::remove_file(self.folder.join(UNFINISHED_WRITE));
            builder.rand_bytes(0);
        }
        let file = builder.prefix(UNFINISHED_WRITE).tempfile_in(&self.folder)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().write_all(text.as_bytes())?;
        sync(file.as_file())?;
        put_in_place(file, &self.path)
    }
}

fn sync(file: &fs::File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS that asks for more than a network folder can do.
        #[cfg(unix)]
        Err(error)
            if matches!(
                error.raw_os_error(),
                Some(libc::ENOTSUP | libc::ENOTTY | libc::EINVAL)
            ) =>
        {
            Ok(rustix::fs::fsync(file)?)
        }
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_is_never_released_is_an_error_and_not_a_hang() {
        let folder = tempfile::tempdir().unwrap();
        let _held = Writer::lock(&folder.path().join("a.toml")).unwrap();
        let error = Writer::lock(&folder.path().join("b.toml")).err().unwrap();
        assert!(error.to_string().contains("locked"));
    }

    #[test]
    fn without_file_locks_a_file_is_replaced_and_another_copys_write_is_left_alone() {
        let refusals: [fn(&File) -> _; 2] = [
            |_| Err(TryLockError::Error(io::ErrorKind::Unsupported.into())),
            |_| Err(TryLockError::Error(io::Error::other("no locks available"))),
        ];
        for refusal in refusals {
            let folder = tempfile::tempdir().unwrap();
            let [path, others] = ["a.toml", UNFINISHED_WRITE].map(|name| folder.path().join(name));
            fs::write(&others, "theirs").unwrap();
            for text in ["first", "second"] {
                Writer::lock_by(&path, refusal).unwrap().replace(text).unwrap();
                assert_eq!(read(&path).unwrap(), text);
            }
            assert_eq!(read(&others).unwrap(), "theirs");
            let lock_files = usize::from(cfg!(not(unix)));
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2 + lock_files);
        }
    }

    #[test]
    fn a_file_that_another_program_has_open_for_a_moment_is_still_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        thread::spawn(move || {
            thread::sleep(50 * PAUSE);
            drop(reader);
        });
        Writer::lock(&path).unwrap().replace("new").unwrap();
        assert_eq!(read(&path).unwrap(), "new");
    }

    #[cfg(unix)]
    #[test]
    fn only_a_regular_file_is_listed_or_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe.toml");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        assert!(toml_files(folder.path()).unwrap().is_empty());
        assert!(Writer::lock(&pipe).unwrap().replace("text").is_err());
        assert!(!pipe.is_file());
    }
}
