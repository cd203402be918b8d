//! From the name that a script writes to the paths that a loader is asked for.

/// The paths that `name` may mean in the script `importer`, in the order to try them.
pub(super) fn candidates(importer: &str, name: &str) -> Vec<String> {
    let folder = importer.rfind(['/', '\\']).filter(|_| !name.starts_with(['/', '\\']));
    let beside = folder.map(|end| format!("{}{name}", &importer[..=end]));
    let mut paths: Vec<String> =
        beside.as_deref().into_iter().chain([name]).map(simplified).collect();
    paths.dedup();
    paths
}

/// `path` with `/` between its parts, and without the `.` and `..` that can be resolved.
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
