//! Indices into a plan's lists. Each list has a type of its own, so that one cannot be used for another.

macro_rules! indices {
    ($($name:ident),* $(,)?) => {$(
        index_vec::define_index_type! {
            #[derive(Default)]
            pub(crate) struct $name = u32;
            // The graph's limits keep every list far shorter.
            DISABLE_MAX_INDEX_CHECK = true;
            IMPL_RAW_CONVERSIONS = true;
        }
    )*};
}

indices!(
    NodeIndex,
    DynamicIndex,
    SentimentIndex,
    MemoryIndex,
    LabelIndex,
    ChoiceIndex,
    StimulusIndex,
    AppraisalIndex,
    PushIndex,
    ArchetypeIndex,
    TowardIndex,
);

/// A node that holds something about each subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Sentiment(SentimentIndex),
    Memory(MemoryIndex),
}
