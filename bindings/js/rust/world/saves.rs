//! Snapshots, reloads and recordings.

use super::World;
use crate::{Result, answer::answer, duration, program::Program};
use affectgraph::Snapshot;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    pub fn snapshot(&self) -> Vec<u8> {
        self.read().snapshot().into_bytes()
    }

    #[wasm_bindgen(js_name = exportSubjects)]
    pub fn export(&self, subjects: &[u64]) -> Result<Vec<u8>> {
        Ok(self.read().export(&self.handles(subjects)?)?.into_bytes())
    }

    pub fn restore(&self, bytes: Vec<u8>) -> Result {
        Ok(answer!(self.write().restore(&Snapshot::from_bytes(bytes)?)?))
    }

    #[wasm_bindgen(js_name = importSubjects)]
    pub fn import(&self, bytes: Vec<u8>) -> Result {
        Ok(answer!(self.write().import(&Snapshot::from_bytes(bytes)?)?))
    }

    pub fn reload(&self, program: &Program) -> Result {
        Ok(answer!(self.write().reload(program.0.clone())?))
    }

    pub fn digest(&self) -> u64 {
        self.read().digest()
    }

    pub fn record(&self) {
        self.write().record();
    }

    #[wasm_bindgen(js_name = drainRecording)]
    pub fn drain_recording(&self) -> Vec<u8> {
        self.write().drain_recording()
    }

    #[wasm_bindgen(js_name = recordRecent)]
    pub fn record_recent(&self, seconds: f64) {
        self.write().record_recent(duration(seconds));
    }

    #[wasm_bindgen(js_name = recentRecording)]
    pub fn recent_recording(&self) -> Option<Vec<u8>> {
        self.write().recent_recording()
    }

    #[wasm_bindgen(js_name = stopRecording)]
    pub fn stop_recording(&self) {
        self.write().stop_recording();
    }
}
