//! Keeps a copy of unsaved work, and offers it back after a crash.

use super::{CrashBackup, Recovery};
use crate::{
    app::{App, Dialog},
    project::Failure,
};
use std::path::PathBuf;

const BACKUP_SECONDS: f64 = 1.0;

pub struct Backup {
    recovery: Recovery,
    /// The revision that the recovery file holds.
    pub kept: Option<u64>,
    due: Option<f64>,
}

impl App {
    /// From now on keeps a copy of unsaved work in `folder`, and offers one that a crash left there.
    pub fn keep_recovery_in(&mut self, folder: PathBuf) {
        self.platform.backup = Some(Backup { recovery: Recovery::new(&folder), kept: None, due: None });
        if self.dialog.is_none() {
            self.dialog = Recovery::crash_backup(&folder)
                .map(|crash_backup| Dialog::Platform(super::Dialog(crash_backup.into())));
        }
    }

    pub(super) fn recover(&mut self, crash_backup: CrashBackup) {
        match crash_backup.restore() {
            Ok((project, studio)) => self.switch_to(project, studio),
            Err(failure) => return self.dialog = Some(Dialog::Failure("The work cannot be recovered", failure)),
        }
        self.studio.say("Recovered. Save to keep it.");
        // The old copy goes only once this editor has its own.
        let Some(Backup { recovery, .. }) = &mut self.platform.backup else { return };
        if recovery.write_backup(&self.project, self.studio.document.draft()).and_then(|()| recovery.finish()).is_ok() {
            crash_backup.discard();
        }
    }

    pub(crate) fn keep_work(&mut self) {
        let (revision, now) = (self.studio.document.revision(), self.context.time());
        let Some(backup) =
            self.platform.backup.as_mut().filter(|backup| backup.kept != Some(revision) && !self.may_close)
        else {
            return;
        };
        let draft = self.studio.document.draft();
        let wait = *backup.due.get_or_insert(now + BACKUP_SECONDS) - now;
        if !self.project.has_unsaved(draft) {
            backup.recovery.clear();
        } else if wait > 0.0 {
            return self.context.request_repaint_after_secs(wait as f32);
        } else if let Err(Failure(cause)) = backup.recovery.write_backup(&self.project, draft) {
            self.studio.say(format!("No recovery file can be kept, so save often. {}", cause.replace('\n', " ")));
        }
        (backup.kept, backup.due) = (Some(revision), None);
    }

    pub(crate) fn keep_work_at_exit(&mut self) {
        let is_due = self.has_unsaved() && !self.may_close;
        if let Some(Backup { recovery, .. }) = self.platform.backup.as_mut().filter(|_| is_due) {
            // There is no window left in which to report a failure.
            _ = recovery.write_backup(&self.project, self.studio.document.draft());
            _ = recovery.finish();
        }
    }

    pub(crate) fn drop_backup(&mut self) {
        if let Some(backup) = &mut self.platform.backup {
            backup.recovery.clear();
            (backup.kept, backup.due) = (None, None);
        }
    }
}
