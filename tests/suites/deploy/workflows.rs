//! What actionlint doesn't check of the workflows.

use std::fs;

use parlor_tests::workspace;

/// Each action's first major version whose `action.yml` says `using: node24`. GitHub's runners no
/// longer have Node 20.
const FIRST_ON_NODE_24: [(&str, u32); 3] = [
    ("actions/checkout", 5),
    ("actions/download-artifact", 7),
    ("actions/upload-artifact", 6),
];

#[test]
fn every_action_runs_on_node_24() {
    let files = fs::read_dir(workspace().join(".github/workflows")).unwrap();
    let text = String::from_iter(files.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()));
    let used = Vec::from_iter(
        text.lines()
            .filter_map(|it| Some(it.split_once("uses: ")?.1)),
    );

    assert!(!used.is_empty());
    for action in used {
        let (name, major) = action.split_once("@v").expect("a major version");
        let known = FIRST_ON_NODE_24.iter().find(|(known, _)| *known == name);
        let (_, first) = known.unwrap_or_else(|| panic!("add {name} to FIRST_ON_NODE_24"));
        assert!(major.parse::<u32>().unwrap() >= *first, "{action}");
    }
}
