//! An input is a zip file, or else its pieces are the name and the content of each dropped file.
#![no_main]

use affectgraph_bundle::{Bundle, DateTime};
use affectgraph_fuzz::{bundles, joined, mutate_a_piece, pieces, sow};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let read = if Bundle::is_zip(bytes) { Bundle::from_zip(bytes) } else { Bundle::of(dropped(bytes)) };
    let Some(bundle) = bundles::checked(read) else { return };
    if let Ok(zip) = bundle.to_zip(DateTime::default()) {
        assert_eq!(Bundle::from_zip(&zip), Ok(bundle));
    }
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_a_piece(data, size, most, seed) });

fn dropped(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let file = |[name, content]: &[&[u8]; 2]| (String::from_utf8_lossy(name).into_owned(), content.to_vec());
    pieces(bytes).as_chunks().0.iter().map(file).collect()
}

fn seeds() -> Vec<Vec<u8>> {
    let loose = bundles::projects().into_iter().map(|files| {
        joined(&Vec::from_iter(files.iter().flat_map(|(name, content)| [name.as_bytes(), content.as_slice()])))
    });
    bundles::bundles().map(|bundle| bundles::zipped(&bundle)).chain(loose).collect()
}
