//! What `ops` says about itself.

use crate::sandbox::Sandbox;

#[test]
fn the_help_and_the_man_page_list_the_statements_and_the_queries() {
    let sandbox = Sandbox::new();
    for command in ["ops help language", "ops man"] {
        let text = sandbox.shell(command).fine();
        for form in ["P ROW COLUMN VALUE", "expect QUERY OP VALUE", "the sum of the tiles"] {
            assert!(text.contains(form), "{command}: {form}");
        }
    }
}
