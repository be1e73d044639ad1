//! Writes the page's types, and fails if the file that holds them is stale.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Language, Protocol, Reply};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/engine/protocol.ts");
const RENEW: &str = "PROTOCOL=overwrite cargo test --lib typescript";

/// Gathers the declaration of each named type that it visits, and of those inside it.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}\n", T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_pages_types_are_up_to_date() {
    let mut declarations = Declarations {
        // No count or sum of medals is too large for a JavaScript number.
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    declarations.visit::<Protocol>();
    declarations.visit::<Reply<()>>();
    declarations.visit::<Language>();
    let mut parts = vec![format!("// Generated from src/phone by `{RENEW}`.\n")];
    parts.extend(declarations.by_name.into_values());
    let types = parts.join("\n").replace(" \n", "\n");

    if env::var("PROTOCOL").is_ok_and(|mode| mode == "overwrite") {
        fs::write(FILE, &types).unwrap();
    }
    let saved = fs::read_to_string(FILE).unwrap();
    assert!(saved.lines().eq(types.lines()), "stale; run `{RENEW}`");
}
