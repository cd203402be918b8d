//! Where the source of a module comes from.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Supplies the source of the modules that scripts `import` and `require`.
///
/// The VM asks for a name relative to the importing script first, and then for the name as it
/// was written. A path has `/` between its parts and no `.` parts, but it can be absolute or
/// start with `..`, so a loader that reads files must confine them as [`FolderLoader`] does.
///
/// It is implemented for closures, and for a `HashMap` or a `BTreeMap` from path to source.
///
/// # Examples
///
/// ```
/// use std::collections::HashMap;
///
/// let mut vm = quirrel::Vm::new();
/// vm.set_loader(HashMap::from([("tax.nut", "return { rate = 20 }")]));
/// assert_eq!(vm.eval::<i64>(r#"from "tax.nut" import rate; rate"#)?, 20);
/// # Ok::<(), quirrel::Error>(())
/// ```
pub trait Loader: Send + 'static {
    /// Gives the source at `path`.
    ///
    /// # Errors
    ///
    /// [`io::ErrorKind::NotFound`] if there is no such module, with a reason for the host if there
    /// is one. An error that means something else ends the search.
    fn load(&mut self, path: &str) -> io::Result<Vec<u8>>;
}

impl<F: FnMut(&str) -> io::Result<Vec<u8>> + Send + 'static> Loader for F {
    fn load(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self(path)
    }
}

impl<K, V, S> Loader for HashMap<K, V, S>
where
    K: std::borrow::Borrow<str> + std::hash::Hash + Eq + Send + 'static,
    V: AsRef<[u8]> + Send + 'static,
    S: BuildHasher + Send + 'static,
{
    fn load(&mut self, path: &str) -> io::Result<Vec<u8>> {
        copy_of(self.get(path))
    }
}

impl<K, V> Loader for BTreeMap<K, V>
where
    K: std::borrow::Borrow<str> + Ord + Send + 'static,
    V: AsRef<[u8]> + Send + 'static,
{
    fn load(&mut self, path: &str) -> io::Result<Vec<u8>> {
        copy_of(self.get(path))
    }
}

fn copy_of(source: Option<impl AsRef<[u8]>>) -> io::Result<Vec<u8>> {
    Ok(source.ok_or(io::ErrorKind::NotFound)?.as_ref().to_vec())
}

/// Loads modules from one folder, which scripts cannot leave by `..`, an absolute path or a link.
///
/// # Examples
///
/// ```
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("tax.nut"), "return 20")?;
///
/// let mut vm = quirrel::Vm::new();
/// vm.set_loader(quirrel::FolderLoader::new(&folder)?);
/// assert_eq!(vm.require::<i64>("tax.nut")?, 20);
/// assert!(vm.require::<()>("../tax.nut").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FolderLoader {
    folder: PathBuf,
}

impl FolderLoader {
    /// Serves the files in `folder` and below it.
    ///
    /// # Errors
    ///
    /// If `folder` does not exist or is no folder. The message names it.
    pub fn new(folder: impl AsRef<Path>) -> io::Result<Self> {
        let folder = folder.as_ref();
        folder.read_dir().and_then(|_| folder.canonicalize()).map(|folder| Self { folder }).map_err(
            |error| {
                let message = format!("cannot load modules from {}: {error}", folder.display());
                io::Error::new(error.kind(), message)
            },
        )
    }
}

impl Loader for FolderLoader {
    fn load(&mut self, path: &str) -> io::Result<Vec<u8>> {
        // Whatever is outside counts as missing, so that a script learns nothing about it.
        let outside = || io::Error::new(io::ErrorKind::NotFound, "it is outside the module folder");
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(outside());
        }
        let file = self.folder.join(path).canonicalize().map_err(|error| match error {
            absent if means_absent(&absent) => absent,
            other => io::Error::new(io::ErrorKind::NotFound, other),
        })?;
        if !file.starts_with(&self.folder) {
            return Err(outside());
        }
        if !file.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        std::fs::read(file)
    }
}

/// Whether a loader's error says only that the path names no file.
pub(super) fn means_absent(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | IsADirectory | InvalidFilename)
}
