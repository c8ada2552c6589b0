//! Reading a small file, and replacing one so that a crash or a second copy loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const LARGEST_FILE: u64 = 1 << 20;
const UNFINISHED_WRITE: &str = ".mancala-saving";

pub fn read(path: &Path) -> io::Result<String> {
    let metadata = fs::metadata(path)?;
    let mut bytes = Vec::with_capacity(metadata.len().min(LARGEST_FILE) as usize + 1);
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("the file is larger than 1 MiB"));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("the file is not saved as UTF-8 text"))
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
        !is_hidden && name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    };
    match fs::read_dir(folder) {
        Ok(entries) => Ok(entries.flatten().filter(is_toml).collect()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// The sole right, among copies of this program, to change one file.
pub struct Writer {
    path: PathBuf,
    folder: PathBuf,
    _lock: File,
}

impl Writer {
    /// Waits for the right to change the file that `path` names or links to.
    pub fn lock(path: &Path) -> io::Result<Self> {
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
        lock.lock()?;
        Ok(Self { path, folder, _lock: lock })
    }

    /// Replaces the file's contents in one step, or not at all.
    pub fn replace(self, text: &str) -> io::Result<()> {
        // One fixed name is enough under the lock, and clears what a killed copy left behind.
        let _ = fs::remove_file(self.folder.join(UNFINISHED_WRITE));
        let mut builder = tempfile::Builder::new();
        let file = builder.prefix(UNFINISHED_WRITE).rand_bytes(0).tempfile_in(&self.folder)?;
        if let Ok(old) = fs::metadata(&self.path) {
            if old.permissions().readonly() {
                return Err(io::Error::other("the file is read-only"));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        Ok(())
    }
}
