//! Where the source of a module comes from.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Supplies the source of the modules that scripts `import` and `require`.
///
/// The VM asks for a name relative to the importing script first, and then for the name as it
/// was written. A path has `/` between its parts and no `.` parts, but it can be absolute or
/// start with `..`, so a loader that reads files must confine them as [`FolderLoader`] does.
///
/// It is implemented for closures, and for a map from path to source.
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
    /// [`io::ErrorKind::NotFound`] if there is no such module. Any other error ends the search.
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
        Ok(self.get(path).ok_or(io::ErrorKind::NotFound)?.as_ref().to_vec())
    }
}

/// Loads modules from one folder, which scripts cannot leave by `..`, an absolute path or a link.
#[derive(Clone, Debug)]
pub struct FolderLoader {
    folder: PathBuf,
}

impl FolderLoader {
    /// Serves the files in `folder` and below it.
    ///
    /// # Errors
    ///
    /// If the folder does not exist.
    pub fn new(folder: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { folder: folder.as_ref().canonicalize()? })
    }
}

impl Loader for FolderLoader {
    fn load(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let outside =
            || io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the module folder");
        // Checked before the file is looked for, so that the answer tells nothing of what is outside.
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(outside());
        }
        let file = self.folder.join(path).canonicalize()?;
        if !file.starts_with(&self.folder) {
            return Err(outside());
        }
        if !file.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        std::fs::read(file)
    }
}

/// The paths that `name` may mean in the script `importer`, in the order to try them.
pub(super) fn candidates(importer: &str, name: &str) -> Vec<String> {
    let folder = importer.rfind(['/', '\\']).filter(|_| !name.starts_with(['/', '\\']));
    let beside = folder.map(|end| format!("{}{name}", &importer[..=end]));
    let mut paths: Vec<String> =
        beside.as_deref().into_iter().chain([name]).map(simplified).collect();
    paths.dedup();
    paths
}

pub(super) fn simplified(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}
