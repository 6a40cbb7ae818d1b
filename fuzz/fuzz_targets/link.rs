//! An input is the end of a link if it is text, and otherwise the bytes that one encodes.
#![no_main]

use affectgraph_bundle::Bundle;
use affectgraph_fuzz::{bundles, sow};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let text = str::from_utf8(bytes).map_or_else(|_| BASE64_URL_SAFE_NO_PAD.encode(bytes), str::to_owned);
    let Some(bundle) = bundles::checked(Bundle::from_link(&text)) else { return };
    if let Ok(link) = bundle.to_link() {
        assert_eq!(Bundle::from_link(&link), Ok(bundle));
    }
});

fn seeds() -> Vec<Vec<u8>> {
    bundles::bundles().flat_map(|bundle| [bundles::zipped(&bundle), bundle.to_link().unwrap().into()]).collect()
}
