// Each call does its job. Pass it a path to write a recording to.

#include "harness.h"
#include <math.h>

static char text[256];

// These are frozen.
static void layout(void) {
    EXPECT(ag_abi_version() == AG_ABI_VERSION && strchr(ag_version(), '.'));
    EXPECT(sizeof(AgSubject) == 16 && sizeof(AgValue) == 16 && sizeof(AgFeeling) == 16 && sizeof(AgNeighbor) == 24);
    EXPECT(sizeof(AgDetailValue) == 32 && sizeof(AgMigration) == 32 && sizeof(AgNodeInfo) == 48);
    EXPECT(sizeof(AgMemoryRecord) == 64 && sizeof(AgWorldInfo) == 64 && sizeof(AgNotice) == 80);
    EXPECT(sizeof(AgEvent) == 48 + 4 * sizeof(void *) && sizeof(AgSpawn) == 8 + 7 * sizeof(void *));
}

static int32_t supply(void *user, const char *path, const uint8_t **bytes, size_t *size) {
    *bytes = user;
    *size = strlen(user);
    return strcmp(path, "minds/parts/base.ron") == 0;
}

static void includes(void) {
    const uint8_t top[] = "Graph(format: 1, includes: [(file: \"parts/base.ron\")], nodes: {\"Lonely\": Emotion()})";
    char part[] = "Graph(format: 1, nodes: {\"Wit\": Trait()})";
    AgProgram program;
    FAILS(ag_program_read("minds/top.ron", top, sizeof top - 1, NULL, NULL, &program), GRAPH, "parts/base.ron");
    FAILS(ag_program_read("other/top.ron", top, sizeof top - 1, supply, part, &program), GRAPH, "parts/base.ron");
    OK(ag_program_read("minds/top.ron", top, sizeof top - 1, supply, part, &program));
    SAYS(ag_node_name(program, node(program, "Wit"), TEXT), "Wit");
    EXPECT(ag_program_warnings(program, TEXT) == AG_OK && strstr(text, "Lonely"));
    OK(ag_program_free(program));
}

static void nodes(void) {
    Camp camp = pitch();
    AgNode first[2], pose = node(camp.program, "Pose");
    AgNodeInfo info;
    uint32_t color;
    size_t count;
    OK(ag_program_nodes(camp.program, first, 2, &count));
    EXPECT(count == 9 && first[1] == camp.bite);
    OK(ag_node_info(camp.program, node(camp.program, "Scars"), &info));
    EXPECT(info.kind == AG_KIND_MEMORY && info.low == 0 && info.high == 10 && info.state_count == 0);
    OK(ag_node_info(camp.program, pose, &info));
    EXPECT(info.kind == AG_KIND_LABEL && info.state_count == 2);
    SAYS(ag_node_meta(camp.program, camp.fear, "icon", TEXT), "fear.png");
    SAYS(ag_state_meta(camp.program, pose, 1, "clip", TEXT), "cower");
    EXPECT(ag_state_color(camp.program, pose, 1, &color) == AG_OK && color == 0xFF102030);
    EXPECT(ag_state_color(camp.program, pose, 0, &color) == AG_OK && color == 0);
    SAYS(ag_state_name(camp.program, pose, 1, text, 3, &count), "Ä");
    SAYS(ag_state_name(camp.program, pose, 1, text, 2, &count), "");
    EXPECT(count == strlen("Ängstlich"));
    strike(&camp);
}

static void events(void) {
    Camp camp = pitch();
    AgNode pose = node(camp.program, "Pose"), plan = node(camp.program, "Plan");
    AgEvent event = bite(&camp), boast = {.size = sizeof boast, .intensity = 1, .actor = camp.ann};
    AgOutcome outcome;
    AgNotice notices[2];
    AgMemoryRecord scar;
    AgFeeling feeling;
    float values[2];
    size_t count;
    boast.stimulus = node(camp.program, "Boast");
    EXPECT(ag_allows(camp.world, &boast, &outcome) == AG_OK && outcome == AG_ALLOWED);
    EXPECT(ag_send(camp.world, &event, &outcome) == AG_OK && outcome == AG_ALLOWED);
    EXPECT(ag_get_all(camp.world, camp.fear, values, 2) == AG_OK && values[0] == 0.5f && values[1] == 0.125f);
    EXPECT(ag_send(camp.world, &boast, &outcome) == AG_OK && outcome == 1);
    SAYS(ag_outcome_reason(camp.program, boast.stimulus, outcome, TEXT), "too scared");
    SAYS(ag_get_state(camp.world, camp.ann, pose, TEXT), "Ängstlich");

    OK(ag_set_nearness(camp.world, camp.ann, camp.wolf, 1));
    OK(ag_step(camp.world, 1));
    EXPECT(ag_drain_outbox(camp.world, &count) == AG_OK && count == 2);
    OK(ag_read_notices(camp.world, 0, notices, 2));
    EXPECT(notices[0].kind == AG_NOTICE_LABEL && notices[0].node == pose && notices[0].who.check == camp.ann.check);
    EXPECT(notices[0].previous_state == 0 && notices[0].state == 1 && !notices[0].has_subject);
    EXPECT(notices[1].kind == AG_NOTICE_PICK && notices[1].node == plan && notices[1].subject_id == 3);
    OK(ag_get_pick(camp.world, camp.ann, plan, &notices[0]));
    EXPECT(memcmp(&notices[0], &notices[1], sizeof(AgNotice)) == 0);
    EXPECT(ag_drain_outbox(camp.world, &count) == AG_OK && count == 0);

    OK(ag_get_memories(camp.world, camp.ann, node(camp.program, "Scars"), &scar, 1, &count));
    EXPECT(count == 1 && scar.stimulus == camp.bite && scar.has_subject && scar.subject_id == 3);
    EXPECT(scar.age_seconds == 0.25 && scar.seconds_left == 29.75);
    OK(ag_despawn(camp.world, camp.wolf));
    OK(ag_get_feelings(camp.world, camp.ann, camp.dread, &feeling, 1, &count));
    EXPECT(count == 1 && feeling.subject_id == 3 && feeling.value == 0.5f);
    const char *tags[] = {"wolf", "grey", "wolf"};
    uint64_t ids[3];
    OK(ag_id_of_tags(tags, 2, &ids[0]));
    OK(ag_id_of_tags(tags + 1, 2, &ids[1]));
    OK(ag_id_of_tags(tags, 1, &ids[2]));
    EXPECT(ids[0] == ids[1] && ids[0] != ids[2]);
    OK(ag_forget(camp.world, &camp.wolf.id, 1));
    EXPECT(ag_get_feelings(camp.world, camp.ann, camp.dread, NULL, 0, &count) == AG_OK && count == 0);
    strike(&camp);
}

static void subjects(void) {
    Camp camp = pitch();
    const char *tags[] = {"captain"};
    AgValue scared = {camp.fear, 0.75f, 0};
    AgStanding standings[] = {{camp.dread, 0, 0.25f, 0, "wolf"}, {camp.dread, 2, 0.125f, 0, NULL}};
    AgSpawn spawn = {sizeof spawn, 0, NULL, &scared, 1, tags, 1, standings, 2};
    AgNeighbor around[] = {{camp.wolf, 1, 0}, {camp.bo, 0.5f, 0}};
    AgSubject cy, all[3];
    float values[] = {0.25f, 2, 0}, value;
    size_t count;
    OK(ag_spawn(camp.world, 0, &spawn, &cy));
    OK(ag_set_neighbors(camp.world, cy, around, 2));
    EXPECT(get(camp.world, cy, camp.fear) == 0.75f && get(camp.world, cy, camp.dread) == 0.25f + 0.125f / 2);
    OK(ag_get_neighbors(camp.world, cy, around, 2, &count));
    EXPECT(count == 2 && around[0].subject.id == 2 && around[0].nearness == 0.5f);
    OK(ag_set_standing(camp.world, camp.ann, camp.dread, "captain", 0, 0.5f));
    EXPECT(ag_get_feeling(camp.world, camp.ann, camp.dread, cy.id, &value) == AG_OK && value == 0.5f);
    OK(ag_clear_standing(camp.world, camp.ann, camp.dread, "captain", 0));
    EXPECT(ag_get_feeling(camp.world, camp.ann, camp.dread, cy.id, &value) == AG_OK && value == 0);

    OK(ag_set_all(camp.world, camp.fear, values, 3));
    EXPECT(get(camp.world, camp.ann, camp.fear) == 0.25f && get(camp.world, camp.bo, camp.fear) == 1);
    OK(ag_set_name(camp.world, cy, "Cy"));
    SAYS(ag_get_name(camp.world, cy, TEXT), "Cy");
    OK(ag_despawn(camp.world, camp.ann));
    EXPECT(ag_characters(camp.world, all, 3, &count) == AG_OK && count == 2 && all[0].check == cy.check);
    EXPECT(ag_index_of(camp.world, camp.bo, &count) == AG_OK && count == 1);
    EXPECT(ag_subject_find(camp.world, 1, all) == AG_OK && all[0].check == 0);
    strike(&camp);
}

static void time_passes(void) {
    Camp camp = pitch();
    AgWorldInfo info;
    uint32_t ticks;
    OK(ag_reserve(camp.world, 100));
    OK(ag_set(camp.world, camp.ann, camp.fear, 1));
    EXPECT(ag_advance(camp.world, 0.6, &ticks) == AG_OK && ticks == 2);
    EXPECT(ag_advance(camp.world, 0.4, &ticks) == AG_OK && ticks == 2);
    EXPECT(fabs(get(camp.world, camp.ann, camp.fear) - 0.5) < 1e-6);
    OK(ag_set_longest_advance(camp.world, 3));
    EXPECT(ag_advance(camp.world, 60, &ticks) == AG_OK && ticks == 3);
    OK(ag_world_info(camp.world, &info));
    EXPECT(info.ticks == 7 && info.tick_seconds == 0.25 && info.character_count == 2 && info.dropped_notices == 0);
    strike(&camp);
}

static void saving(void) {
    Camp camp = pitch();
    AgWorld copy;
    AgBuffer buffer;
    AgMigration migration;
    AgProgram patched, running;
    size_t size;
    OK(ag_set(camp.world, camp.ann, camp.fear, 1));
    OK(ag_world_clone(camp.world, &copy));
    OK(ag_snapshot(camp.world, &buffer));
    uint8_t *bytes = take(buffer, &size);
    OK(ag_step(camp.world, 5));
    EXPECT(digest(camp.world) != digest(copy));
    OK(ag_restore(camp.world, bytes, size, &migration));
    EXPECT(digest(camp.world) == digest(copy) && migration.dropped == 0 && get(copy, camp.ann, camp.fear) == 1);
    free(bytes);
    OK(ag_world_free(copy));

    OK(ag_export(camp.world, &camp.ann, 1, &buffer));
    bytes = take(buffer, &size);
    OK(ag_despawn(camp.world, camp.ann));
    OK(ag_import(camp.world, bytes, size, NULL));
    OK(ag_subject_find(camp.world, 1, &camp.ann));
    OK(ag_catch_up(camp.world, &camp.ann, 1, 1));
    EXPECT(fabs(get(camp.world, camp.ann, camp.fear) - 0.5) < 1e-3);
    free(bytes);

    OK(ag_program_load("patched.ron", &patched));
    OK(ag_reload(camp.world, patched, &migration));
    OK(ag_program_free(patched));
    EXPECT(migration.renamed == 1 && migration.dropped > 0 && migration.defaulted == 1 && migration.clamped == 1);
    EXPECT(ag_migration_report(camp.world, TEXT) == AG_OK && strstr(text, "Terror"));
    OK(ag_world_program(camp.world, &running));
    EXPECT(get(camp.world, camp.ann, node(running, "Terror")) == 0.25f);
    OK(ag_program_free(running));
    strike(&camp);
}

static void recording(const char *path) {
    Camp camp = pitch();
    AgEvent event = bite(&camp);
    AgBuffer buffer;
    size_t size;
    OK(ag_set_name(camp.world, camp.ann, "Ann"));
    OK(ag_record(camp.world));
    OK(ag_record_recent(camp.world, 60));
    OK(ag_send(camp.world, &event, NULL));
    OK(ag_step(camp.world, 4));
    OK(ag_drain_recording(camp.world, &buffer));
    OK(ag_buffer_save(buffer, path));
    OK(ag_buffer_free(buffer));
    OK(ag_recent_recording(camp.world, &buffer));
    uint8_t *bytes = take(buffer, &size);
    EXPECT(size > 3 && memcmp(bytes + 1, "AG", 2) == 0);
    free(bytes);
    OK(ag_stop_recording(camp.world));
    EXPECT(ag_recent_recording(camp.world, &buffer) == AG_ERROR_UNAVAILABLE);
    strike(&camp);
}

// Rust wrote this snapshot. bindings/scene/README.md describes it.
static void shared_scene(void) {
    static uint8_t bytes[65536];
    char expected[17] = {0};
    AgProgram program;
    AgWorld world;
    FILE *saved = fopen("../../scene/halfway.snapshot", "rb"), *ending = fopen("../../scene/digest.txt", "rb");
    EXPECT(saved && ending && fread(expected, 1, 16, ending) == 16);
    size_t size = fread(bytes, 1, sizeof bytes, saved);
    EXPECT(fclose(saved) == 0 && fclose(ending) == 0);
    OK(ag_program_load("../../scene/mind.ron", &program));
    OK(ag_world_new(program, 1.0 / 20, &world));
    OK(ag_restore(world, bytes, size, NULL));
    OK(ag_step(world, 100));
    EXPECT(digest(world) == strtoull(expected, NULL, 16));
    OK(ag_world_free(world));
    OK(ag_program_free(program));
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    layout();
    includes();
    nodes();
    events();
    subjects();
    time_passes();
    saving();
    shared_scene();
    recording(argv[1]);
    return 0;
}
