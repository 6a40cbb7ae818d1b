//! The arithmetic of the nodes that can be toward a subject: one such value, and the total of them.

use super::{
    formula::Leaf,
    fuzzy_rules::firing_rules,
    scope::{Read, Scope, Setting, Subjects},
};
use crate::{
    Error, Handle, Id, NodeId,
    compile::{Limits, SubjectPool},
    graph::{Body, EdgeKind, Formula, FormulaOver, FormulaTotal, Link, Node, NodeKind, Over, Sentiment, formula},
    lab::{Feelings, Playback, Sum, Term, Working},
};

impl Playback {
    /// The same as [`working`](Self::working) for what [`World::feeling`](crate::World::feeling) gives.
    #[doc(hidden)]
    pub fn working_toward(&self, who: Handle, node: NodeId, subject: &str) -> Result<Working, Error> {
        let subject = self.scene().subject(subject)?;
        self.world().feeling(who, node, subject)?;
        match &self.fields(node)?.1.body {
            Body::Sentiment(sentiment) => {
                let (standing, learned) = self.world().feeling_parts(who, node, subject)?;
                let part =
                    |source: &str, value| Term { source: source.into(), edge: None, value, weight: 1.0, result: value };
                let rests = self.rests(who, node, Some(subject))?;
                let terms = [part("standing", standing)].into_iter().chain(rests).chain([part("learned", learned)]);
                Ok(Working::Adds(Sum::new(0.0, terms.collect(), Some(sentiment.range))))
            }
            Body::Memory(memory) => self.recall(who, node, memory, Some(subject)),
            _ => self.computation(who, node, Some(subject)),
        }
    }

    pub(super) fn fields(&self, node: NodeId) -> Result<(&str, &Node), Error> {
        self.scene().program().graph().node_at(node.position as usize).ok_or(Error::ForeignNode)
    }

    pub(crate) fn scope<'a>(&'a self, subjects: &'a Subjects, who: Handle, it: Option<Id>) -> Scope<'a> {
        Scope { world: self.world(), subjects, setting: Setting::Node, me: Some(who.id()), it }
    }

    /// A Formula, a Fuzzy node or a Label, toward a subject or by itself.
    pub(super) fn computation(&self, who: Handle, node: NodeId, it: Option<Id>) -> Result<Working, Error> {
        let ((_, fields), rests) = (self.fields(node)?, self.rests(who, node, it)?);
        let known = |leaf: Leaf| (leaf.text, leaf.value.filter(|value| value.is_finite()).unwrap_or(0.0));
        let inputs = || Ok::<Vec<_>, Error>(self.leaves(who, node, it)?.into_iter().map(known).collect());
        Ok(match &fields.body {
            Body::Formula(formula) if it.is_none() && self.scene().is_about_someone(node) => {
                Working::Adds(self.formula_total(who, node, formula)?)
            }
            Body::Formula(Formula { is, range, .. }) if !rests.is_empty() => {
                let subjects = Subjects::of(self.scene().program().graph(), [is.as_str()]);
                let base = formula::parse(is).ok().and_then(|is| self.scope(&subjects, who, it).evaluate(&is));
                Working::Adds(Sum::new(Limits::WIDEST.sanitize(base.unwrap_or(0.0) as f32).into(), rests, *range))
            }
            Body::Fuzzy(_) => {
                let inputs = inputs()?;
                Working::Infers { rules: firing_rules(fields, &inputs), inputs }
            }
            _ => Working::Reads(inputs()?),
        })
    }

    /// What a node that is no appraisal reads by name, toward a subject or by itself.
    pub(crate) fn leaves(&self, who: Handle, node: NodeId, it: Option<Id>) -> Result<Vec<Leaf>, Error> {
        let (program, (_, fields)) = (self.scene().program(), self.fields(node)?);
        let subjects = Subjects::of(program.graph(), fields.formulas());
        let scope = self.scope(&subjects, who, it);
        if let Body::Formula(formula) = &fields.body {
            let is_total = it.is_none() && self.scene().is_about_someone(node);
            return Ok(formula::parse(&formula.is)
                .ok()
                .filter(|_| !is_total)
                .map_or(Vec::new(), |is| scope.leaves(&is)));
        }
        let leaf = |text: String| {
            let read = match fields.kind() {
                NodeKind::Label if it.is_some() => scope.toward(program.node(&text)?, scope.me, it),
                NodeKind::Fuzzy => scope.plain(program.node(&text)?),
                // A pace is the same toward everyone.
                _ => Scope { it: None, ..scope }.plain(program.node(&text)?),
            };
            Ok(Leaf { text, read: Some(read), value: scope.value(read) })
        };
        fields.inputs().into_iter().map(leaf).collect()
    }

    /// What each Rest edge into a Sentiment or a Formula reads.
    pub(crate) fn rest_reads(
        &self,
        who: Handle,
        node: NodeId,
        it: Option<Id>,
    ) -> Result<Vec<(Link<'_>, Read, f32)>, Error> {
        let (program, (name, fields), subjects) = (self.scene().program(), self.fields(node)?, Subjects::default());
        let is_about_someone = fields.kind() == NodeKind::Sentiment || self.scene().is_about_someone(node);
        let (scope, mut reads) = (self.scope(&subjects, who, it), Vec::new());
        let has_one_value = if is_about_someone { it.is_some() } else { fields.kind() == NodeKind::Formula };
        for link in
            program.graph().edges_into(name).into_iter().filter(|it| it.edge.kind == EdgeKind::Rest && has_one_value)
        {
            let source = program.node(link.from)?;
            let is_records = is_about_someone && program.resolve(source)?.memory().is_some();
            let read = if is_records { scope.toward(source, scope.me, it) } else { scope.plain(source) };
            reads.push((link, read, scope.value(read).unwrap_or(0.0)));
        }
        Ok(reads)
    }

    fn rests(&self, who: Handle, node: NodeId, it: Option<Id>) -> Result<Vec<Term>, Error> {
        Ok(self.rest_reads(who, node, it)?.into_iter().map(|(link, _, value)| Term::of_edge(link, value)).collect())
    }

    pub(super) fn sentiment_total(&self, who: Handle, node: NodeId, sentiment: &Sentiment) -> Result<Sum, Error> {
        let pool = match sentiment.over {
            Over::Near => SubjectPool::Near,
            Over::All => SubjectPool::Everyone(self.relation(self.fields(node)?.0)?),
        };
        Ok(Sum::new(0.0, self.subject_terms(who, node, pool)?, Some(sentiment.range)))
    }

    fn formula_total(&self, who: Handle, node: NodeId, formula: &Formula) -> Result<Sum, Error> {
        let pool = match &formula.over {
            Some(FormulaOver::Known(name)) => SubjectPool::Known(self.relation(name)?),
            Some(FormulaOver::Remembered(name)) => SubjectPool::Remembered(self.relation(name)?),
            _ => SubjectPool::Near,
        };
        let mut terms = self.subject_terms(who, node, pool)?;
        let (all, total) = (terms.iter().map(|term| term.weight).sum::<f64>(), formula.total.unwrap_or_default());
        let sign = if total == FormulaTotal::Min { 1.0 } else { -1.0 };
        let leader = (0..terms.len()).min_by(|a, b| (sign * terms[*a].value).total_cmp(&(sign * terms[*b].value)));
        for (index, term) in terms.iter_mut().enumerate() {
            term.weight = match total {
                FormulaTotal::Sum => term.weight,
                FormulaTotal::Mean => term.weight / all,
                FormulaTotal::Max | FormulaTotal::Min => u8::from(Some(index) == leader).into(),
            };
            term.result = term.value * term.weight + 0.0;
        }
        Ok(Sum::new(0.0, terms, formula.range))
    }

    fn relation(&self, name: &str) -> Result<crate::compile::Relation, Error> {
        let program = self.scene().program();
        program.expect(program.node(name)?, "a Sentiment or a Memory", |node| node.relation())
    }

    /// A node's value toward each subject of a pool, in the scenario's order, with the nearness or else 1.
    fn subject_terms(&self, who: Handle, node: NodeId, pool: SubjectPool) -> Result<Vec<Term>, Error> {
        let (scene, world, feelings) = (self.scene(), self.world(), std::cell::OnceCell::new());
        let mut members: Vec<(Id, f32)> = match pool {
            SubjectPool::Near => world.neighbors(who)?.map(|(subject, nearness)| (subject.id(), nearness)).collect(),
            _ => world.pool(who, pool)?.into_iter().map(|id| (id, 1.0)).collect(),
        };
        members.sort_by_key(|(id, _)| scene.position_of(*id).unwrap_or(usize::MAX));
        let term = |(id, nearness): (Id, f32)| {
            let (value, weight) = (f64::from(world.feeling(who, node, id)?), f64::from(nearness));
            let stranger = || feelings.get_or_init(|| Feelings::new(scene)).subject_name(scene, id);
            let source = scene.name_of(id).map_or_else(stranger, str::to_owned);
            Ok(Term { source, edge: None, value, weight, result: value * weight })
        };
        members.into_iter().map(term).collect()
    }
}
