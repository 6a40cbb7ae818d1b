// Feelings about someone: names, tags, archetypes, the absent and triggers. Nothing in court.ron decays.

#include "harness.h"

static char text[256];
static AgProgram program;
static AgWorld world;
static AgSubject ann, bo;
static AgNode liking, opinion, approval, stance, anger;
static const AgSubject nobody = {0, 0}, ghost = {9, AG_BY_ID};

static float toward(AgSubject who, AgNode node, uint64_t id) {
    float value;
    OK(ag_get_feeling(world, who, node, id, &value));
    return value;
}

static uint32_t has_tag(AgSubject subject, const char *tag) {
    uint32_t has;
    OK(ag_has_tag(world, subject, tag, &has));
    return has;
}

static void nodes(void) {
    uint32_t has;
    SAYS(ag_node_description(program, liking, TEXT), "What one thinks of another.");
    SAYS(ag_node_description(program, anger, TEXT), "");
    EXPECT(ag_node_has_toward(program, opinion, &has) == AG_OK && has == 1);
    EXPECT(ag_node_has_toward(program, anger, &has) == AG_OK && has == 0);
    EXPECT(ag_node_has_toward(program, node(program, "Snap"), &has) == AG_OK && has == 0);
}

static void names(void) {
    AgSubject bound;
    AgNotice notice;
    size_t count;
    EXPECT(ag_named_count(program, &count) == AG_OK && count == 2);
    FAILS(ag_named(program, 2, TEXT), ARGUMENT, "it has 2");
    FAILS(ag_bind(world, "playr", bo), NOT_FOUND, "player");
    EXPECT(ag_get_bound(world, "player", &bound) == AG_OK && bound.check == 0);
    OK(ag_set_feeling(world, ann, liking, bo.id, 0.5f));
    OK(ag_bind(world, "player", bo));
    EXPECT(ag_get_bound(world, "player", &bound) == AG_OK && bound.id == 2 && bound.check == bo.check);
    OK(ag_step(world, 3));
    EXPECT(get(world, ann, approval) == 0.5f);
    EXPECT(ag_drain_outbox(world, &count) == AG_OK && count == 1);
    EXPECT(ag_read_notices(world, 0, &notice, 1) == AG_OK && notice.kind == AG_NOTICE_UNBOUND);
    SAYS(ag_named(program, notice.state, TEXT), "king");

    OK(ag_set_feeling(world, ann, liking, ghost.id, 0.25f));
    OK(ag_bind(world, "player", ghost));
    EXPECT(ag_get_bound(world, "player", &bound) == AG_OK && bound.id == 9 && bound.check == AG_BY_ID);
    EXPECT(get(world, ann, approval) == 0.25f);
    OK(ag_bind(world, "player", nobody));
    EXPECT(get(world, ann, approval) == 0);
}

static void tags_and_archetypes(void) {
    OK(ag_set_feeling(world, ann, liking, bo.id, -0.25f));
    SAYS(ag_get_state_toward(world, ann, stance, bo.id, TEXT), "Civil");
    OK(ag_set_tag(world, ann, "noble", 1));
    OK(ag_set(world, bo, anger, 0.25f));
    OK(ag_set_archetype(world, bo, "Raider"));
    SAYS(ag_get_archetype(world, bo, TEXT), "Raider");
    EXPECT(has_tag(bo, "orc") && toward(bo, liking, ann.id) == -0.5f && get(world, bo, anger) == 0.25f);
    EXPECT(toward(ann, opinion, bo.id) == -0.25f - 0.25f && toward(ann, stance, bo.id) == 0);
    SAYS(ag_get_state_toward(world, ann, stance, bo.id, TEXT), "Foe");
    OK(ag_set_tag(world, bo, "orc", 0));
    EXPECT(!has_tag(bo, "orc") && toward(ann, opinion, bo.id) == -0.25f && toward(ann, stance, bo.id) == 1);
    FAILS(ag_set_archetype(world, bo, "Rader"), NOT_FOUND, "Raider");
    OK(ag_set_archetype(world, bo, NULL));
    SAYS(ag_get_archetype(world, bo, TEXT), "");
    EXPECT(toward(bo, liking, ann.id) == 0);
    FAILS(ag_set_tag(world, bo, NULL, 1), NULL, "tag");
    FAILS(ag_set_feeling(world, ann, opinion, bo.id, 1), WRONG_KIND, "Sentiment");
    FAILS(ag_get_state_toward(world, ann, liking, bo.id, TEXT), WRONG_KIND, "Label");
}

static void the_absent(void) {
    AgEvent insult = AG_EVENT_INIT(node(program, "Insult")), slander = AG_EVENT_INIT(node(program, "Slander"));
    AgDetailValue about = {.subject = ghost};
    insult.actor = ghost;
    insult.target = (AgSubject){ann.id, AG_BY_ID};
    OK(ag_send(world, &insult, NULL));
    insult.actor = bo;
    insult.target = ghost;
    OK(ag_send(world, &insult, NULL));
    EXPECT(toward(ann, liking, 9) == -0.5f && toward(bo, liking, 9) == -0.25f);
    OK(ag_detail_find(program, "about", &about.detail));
    slander.target = ann;
    slander.details = &about;
    slander.detail_count = 1;
    OK(ag_send(world, &slander, NULL));
    EXPECT(toward(ann, liking, 9) == -0.5f - 0.125f);
    EXPECT(get(world, (AgSubject){ann.id, AG_BY_ID}, anger) == 0);
    FAILS(ag_set_nearness(world, ann, ghost, 1), NOT_FOUND, "id 9");
}

static void conditions_read_details(void) {
    AgEvent bribe = AG_EVENT_INIT(node(program, "Bribe")), slander = AG_EVENT_INIT(node(program, "Slander"));
    AgDetailValue gold = {.number = 10}, about = {.subject = bo};
    AgOutcome outcome;
    OK(ag_detail_find(program, "gold", &gold.detail));
    bribe.actor = ann;
    bribe.details = &gold;
    bribe.detail_count = 1;
    EXPECT(ag_allows(world, &bribe, &outcome) == AG_OK && outcome == AG_ALLOWED);
    gold.number = 9;
    EXPECT(ag_allows(world, &bribe, &outcome) == AG_OK && outcome == 1);

    // A stale detail counts as missing.
    OK(ag_detail_find(program, "about", &about.detail));
    OK(ag_despawn(world, bo));
    slander.details = &about;
    slander.detail_count = 1;
    EXPECT(ag_allows(world, &slander, &outcome) == AG_OK && outcome == AG_ALLOWED);
}

static void triggers(void) {
    AgNotice notice;
    size_t count, fired = 0;
    OK(ag_set_nearness(world, ann, bo, 1));
    OK(ag_step(world, 2));
    OK(ag_set_feeling(world, ann, liking, bo.id, -0.75f));
    OK(ag_step(world, 3));
    OK(ag_drain_outbox(world, &count));
    for (size_t i = 0; i < count; i++) {
        OK(ag_read_notices(world, i, &notice, 1));
        if (notice.kind == AG_NOTICE_TRIGGER) {
            EXPECT(notice.tick == 3 && notice.who.check == ann.check && notice.node == node(program, "Snap"));
            EXPECT(notice.has_subject && notice.subject_id == bo.id);
            fired++;
        }
    }
    EXPECT(fired == 1 && get(world, ann, anger) == 0.5f);
}

static void import_over_a_stand_in(void) {
    AgBuffer buffer;
    AgSubject stand_in;
    AgNeighbor near;
    size_t size;
    OK(ag_set(world, bo, anger, 0.75f));
    OK(ag_export(world, &bo, 1, &buffer));
    uint8_t *bytes = take(buffer, &size);
    OK(ag_despawn(world, bo));
    OK(ag_spawn_thing(world, bo.id, NULL, 0, &stand_in));
    OK(ag_set_nearness(world, ann, stand_in, 0.5f));
    OK(ag_import(world, bytes, size, NULL));
    EXPECT(get(world, stand_in, anger) == 0.75f);
    EXPECT(ag_get_neighbors(world, ann, &near, 1, NULL) == AG_OK && near.subject.check == stand_in.check);
    FAILS(ag_import(world, bytes, size, NULL), ID_TAKEN, "in use");
    free(bytes);
}

static void run(void (*test)(void)) {
    OK(ag_world_new(program, 0.25, &world));
    OK(ag_spawn(world, 1, NULL, &ann));
    OK(ag_spawn(world, 2, NULL, &bo));
    test();
    OK(ag_world_free(world));
}

int main(void) {
    OK(ag_program_load("court.ron", &program));
    liking = node(program, "Liking");
    opinion = node(program, "Opinion");
    approval = node(program, "Approval");
    stance = node(program, "Stance");
    anger = node(program, "Anger");
    run(nodes);
    run(names);
    run(tags_and_archetypes);
    run(the_absent);
    run(conditions_read_details);
    run(triggers);
    run(import_over_a_stand_in);
    OK(ag_program_free(program));
    return 0;
}
