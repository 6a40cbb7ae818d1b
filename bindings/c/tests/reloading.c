// Hot reload from a file, what survives it, and its report. Pass it the path of a file that it may write.

#include "harness.h"
#include <poll.h>

static char text[256];

static const char first[] =
    "Graph(format: 1, nodes: {\"Bite\": Stimulus(details: {\"force\": Number(1)}), \"Fear\": Emotion(decay: Never),"
    "\"Joy\": Emotion(), \"Pose\": Label(by: Bands(of: \"Fear\", from: {\"Easy\": 0, \"Tense\": 0.75}))},"
    "edges: [Push(from: \"Bite\", to: \"Fear\", weight: 0.5)], archetypes: {\"Guard\": ()})";

// Every node and detail is at another place.
static const char second[] =
    "Graph(format: 1, nodes: {\"Pride\": Emotion(), \"Glee\": Emotion(was: [\"Joy\"], range: (0, 0.5)),"
    "\"Pose\": Label(by: Bands(of: \"Fear\", from: {\"Easy\": 0, \"Cowering\": 0.6})),"
    "\"Fear\": Emotion(decay: Never), \"Hurt\": Formula(is: \"Bite * event.force\"),"
    "\"Bite\": Stimulus(details: {\"depth\": Number(0), \"force\": Number(1)})},"
    "edges: [Push(from: \"Hurt\", to: \"Fear\", weight: 0.125)])";

// In one step, since the reloader would report the faults of a file that is half written.
static void save(const char *path, const char *graph) {
    char draft[4096];
    EXPECT(snprintf(draft, sizeof draft, "%s.new", path) < (int)sizeof draft);
    FILE *file = fopen(draft, "w");
    EXPECT(file && fputs(graph, file) >= 0 && fclose(file) == 0 && rename(draft, path) == 0);
}

static AgStatus wait_for_change(AgReloader reloader, AgProgram *program) {
    *program = 0;
    for (int tries = 0; tries < 12000; tries++, poll(NULL, 0, 10)) {
        AgStatus status = ag_reloader_poll(reloader, program);
        if (status != AG_OK || *program) {
            return status;
        }
    }
    return AG_OK;
}

static void is_entry(AgWorld world, size_t index, AgMigrationKind kind, const char *name, const char *second_name) {
    AgMigrationEntry entries[8];
    size_t count;
    EXPECT(ag_migration_entries(world, entries, 8, &count) == AG_OK && count == 5 && entries[index].kind == kind);
    EXPECT(entries[index].count == (kind == AG_MIGRATION_CLAMPED));
    SAYS(ag_migration_name(world, index, TEXT), name);
    SAYS(ag_migration_second_name(world, index, TEXT), second_name);
}

int main(int argc, char **argv) {
    AgProgram program, changed;
    AgReloader reloader;
    AgWorld world;
    AgSubject ann;
    AgNotice notice;
    AgDetail details[2];
    AgDetailValue hard = {.number = 2};
    AgSpawn guard = {.size = sizeof guard, .archetype = "Guard"};
    size_t count;
    EXPECT(argc == 2 && sizeof(AgMigrationEntry) == 16);
    FAILS(ag_reloader_new("absent.ron", &program, &reloader), GRAPH, "absent.ron");
    save(argv[1], first);
    OK(ag_reloader_new(argv[1], &program, &reloader));
    EXPECT(ag_reloader_poll(reloader, &changed) == AG_OK && changed == 0);

    AgNode fear = node(program, "Fear"), joy = node(program, "Joy"), pose = node(program, "Pose");
    AgEvent bite = AG_EVENT_INIT(node(program, "Bite"));
    OK(ag_detail_find(program, "force", &hard.detail));
    OK(ag_world_new(program, 0.25, &world));
    OK(ag_program_free(program));
    OK(ag_spawn(world, 1, &guard, &ann));
    bite.target = ann;
    bite.details = &hard;
    bite.detail_count = 1;
    OK(ag_send(world, &bite, NULL));
    OK(ag_set(world, ann, joy, 1));

    save(argv[1], "Graph(format: 1,\nnodes: {\"Fear\": Emoton()})");
    FAILS(wait_for_change(reloader, &changed), GRAPH, "Emoton");
    save(argv[1], second);
    EXPECT(wait_for_change(reloader, &changed) == AG_OK && changed != 0);
    OK(ag_reload(world, changed, NULL));

    EXPECT(get(world, ann, fear) == 0.5f && node(changed, "Fear") == fear);
    OK(ag_send(world, &bite, NULL));
    EXPECT(get(world, ann, fear) == 0.5f + 2 * 0.125f);
    EXPECT(ag_drain_outbox(world, &count) == AG_OK && count == 1);
    EXPECT(ag_read_notices(world, 0, &notice, 1) == AG_OK && notice.node == pose);
    SAYS(ag_state_name(changed, pose, notice.state, TEXT), "Cowering");
    FAILS(ag_set(world, ann, joy, 0), STALE, "no node \"Joy\"");
    EXPECT(ag_program_details(changed, details, 2, &count) == AG_OK && count == 2 && details[1] == hard.detail);
    SAYS(ag_detail_name(changed, details[0], TEXT), "depth");

    is_entry(world, 0, AG_MIGRATION_RENAMED, "Joy", "Glee");
    is_entry(world, 1, AG_MIGRATION_DROPPED_STATE, "Pose", "Tense");
    is_entry(world, 2, AG_MIGRATION_DROPPED_ARCHETYPE, "Guard", "");
    is_entry(world, 3, AG_MIGRATION_DEFAULTED, "Pride", "");
    is_entry(world, 4, AG_MIGRATION_CLAMPED, "Glee", "");
    FAILS(ag_migration_name(world, 5, TEXT), ARGUMENT, "it has 5");

    OK(ag_reloader_free(reloader));
    FAILS(ag_reloader_poll(reloader, &program), STALE, "freed");
    OK(ag_program_free(changed));
    OK(ag_world_free(world));
    return 0;
}
