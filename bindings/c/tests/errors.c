// Every misuse gets a status and a message, and changes nothing.

#include "harness.h"
#include <math.h>

static void bad_handles(void) {
    Camp camp = pitch();
    AgWorld old, heir;
    AgBuffer buffer;
    float value = 42;
    FAILS(ag_step(0, 1), NULL, "world is 0");
    FAILS(ag_world_free(0), NULL, "world is 0");
    FAILS(ag_step(camp.program, 1), STALE, "not a world");
    FAILS(ag_program_free(camp.world), STALE, "not a program");
    FAILS(ag_buffer_free(camp.fear), STALE, "not a buffer");
    FAILS(ag_get(camp.world, camp.ann, 0, &value), NULL, "node is 0");
    FAILS(ag_get(camp.world, camp.ann, camp.details[0].detail, &value), STALE, "not a node");
    for (int bit = 0; bit < 64; bit++) {
        AgSubject forged = {camp.ann.id, camp.ann.check ^ UINT64_C(1) << bit};
        EXPECT(ag_step(camp.world ^ UINT64_C(1) << bit, 1) == AG_ERROR_STALE);
        EXPECT(ag_get(camp.world, forged, camp.fear, &value) == AG_ERROR_STALE);
    }
    EXPECT(value == 42);

    OK(ag_world_new(camp.program, 1, &old));
    OK(ag_world_free(old));
    FAILS(ag_world_free(old), STALE, "freed");
    OK(ag_world_new(camp.program, 1, &heir));
    FAILS(ag_step(old, 1), STALE, "freed");
    FAILS(ag_world_free(old), STALE, "freed");
    OK(ag_world_free(heir));

    OK(ag_snapshot(camp.world, &buffer));
    FAILS(ag_buffer_save(buffer, "guard.ron/save"), FILE, "guard.ron/save");
    OK(ag_buffer_free(buffer));
    FAILS(ag_buffer_read(buffer, NULL, 0, NULL), STALE, "freed");
    strike(&camp);
    FAILS(ag_world_new(camp.program, 1, &heir), STALE, "freed");
}

static void stale_subjects_and_nodes(void) {
    Camp camp = pitch(), other = pitch();
    AgSubject nobody = {0}, bare_id = {.id = 1};
    AgProgram patched;
    OK(ag_program_load("patched.ron", &patched));
    FAILS(ag_despawn(camp.world, nobody), NULL, "nobody");
    FAILS(ag_despawn(camp.world, bare_id), STALE, "despawned");
    FAILS(ag_set(camp.world, other.ann, camp.fear, 1), STALE, "another world");
    FAILS(ag_set(camp.world, camp.ann, node(patched, "Pride"), 1), STALE, "no node \"Pride\"");
    FAILS(ag_set(camp.world, camp.wolf, camp.fear, 1), WRONG_KIND, "thing");
    FAILS(ag_set(camp.world, camp.ann, camp.bite, 1), WRONG_KIND, "Bite");
    FAILS(ag_spawn(camp.world, 1, NULL, NULL), ID_TAKEN, "in use");

    OK(ag_despawn(camp.world, camp.bo));
    OK(ag_spawn(camp.world, 2, NULL, NULL));
    AgEvent event = bite(&camp);
    FAILS(ag_despawn(camp.world, camp.bo), STALE, "despawned");
    FAILS(ag_send(camp.world, &event, NULL), STALE, "despawned");
    EXPECT(get(camp.world, camp.ann, camp.fear) == 0);

    OK(ag_reload(camp.world, patched, NULL));
    FAILS(ag_set(camp.world, camp.ann, camp.fear, 1), STALE, "reload");
    event.witness_count = 0;
    FAILS(ag_send(camp.world, &event, NULL), STALE, "no detail \"force\"");
    OK(ag_set(camp.world, camp.ann, node(patched, "Terror"), 1));
    OK(ag_program_free(patched));
    strike(&camp);
    strike(&other);
}

static void bad_arguments(void) {
    Camp camp = pitch();
    uint64_t before = digest(camp.world), out;
    float values[3];
    AgNotice notice;
    FAILS(ag_get(camp.world, camp.ann, camp.fear, NULL), NULL, "`value`");
    FAILS(ag_node_find(camp.program, NULL, &out), NULL, "`name`");
    FAILS(ag_node_find(camp.program, "\xff", &out), ARGUMENT, "UTF-8");
    FAILS(ag_node_find(camp.program, "Feer", &out), NOT_FOUND, "Fear");
    FAILS(ag_node_find(camp.program, "Boost", &out), NOT_FOUND, "Boast");
    FAILS(ag_node_meta(camp.program, camp.fear, "sound", NULL, 0, NULL), NOT_FOUND, "sound");
    FAILS(ag_node_name(camp.program, camp.fear, NULL, 8, NULL), NULL, "`text`");
    FAILS(ag_state_name(camp.program, node(camp.program, "Pose"), 2, NULL, 0, NULL), ARGUMENT, "no state 2");
    FAILS(ag_outcome_reason(camp.program, camp.bite, 1, NULL, 0, NULL), ARGUMENT, "no condition 1");
    FAILS(ag_world_new(camp.program, 0, &out), ARGUMENT, "tick");
    FAILS(ag_set(camp.world, camp.ann, camp.fear, NAN), ARGUMENT, "number");
    FAILS(ag_advance(camp.world, -1, NULL), ARGUMENT, "seconds");
    FAILS(ag_catch_up(camp.world, &camp.ann, 1, INFINITY), ARGUMENT, "seconds");
    FAILS(ag_get_all(camp.world, camp.fear, values, 3), ARGUMENT, "2 characters");
    FAILS(ag_set_all(camp.world, camp.fear, NULL, 2), NULL, "`values`");
    FAILS(ag_set_all(camp.world, camp.fear, values, SIZE_MAX), ARGUMENT, "entries");
    FAILS(ag_read_notices(camp.world, SIZE_MAX, &notice, 1), ARGUMENT, "beyond");
    FAILS(ag_set_threads(camp.world, 0), UNAVAILABLE, "threads");
    FAILS(ag_reserve(camp.world, SIZE_MAX), FULL, "room");
    FAILS(ag_recent_recording(camp.world, &out), UNAVAILABLE, "recording");

    AgSpawn spawn = {.size = sizeof spawn, .archetype = "Knight"};
    FAILS(ag_spawn(camp.world, 9, &spawn, NULL), NOT_FOUND, "Knight");
    spawn.reserved = 1;
    FAILS(ag_spawn(camp.world, 9, &spawn, NULL), ARGUMENT, "reserved");
    AgEvent event = bite(&camp);
    event.stimulus = camp.fear;
    FAILS(ag_send(camp.world, &event, NULL), WRONG_KIND, "Stimulus");
    FAILS(ag_send(camp.world, NULL, NULL), NULL, "`event`");
    event.size = 0;
    FAILS(ag_send(camp.world, &event, NULL), ARGUMENT, "sizeof");
    EXPECT(digest(camp.world) == before);
    strike(&camp);
}

static void a_later_header(void) {
    Camp camp = pitch();
    struct {
        AgEvent event;
        uint64_t addition;
    } later = {bite(&camp), 1};
    later.event.size = sizeof later;
    FAILS(ag_send(camp.world, &later.event, NULL), UNAVAILABLE, "update");
    later.addition = 0;
    OK(ag_send(camp.world, &later.event, NULL));
    EXPECT(get(camp.world, camp.ann, camp.fear) == 0.5f);
    strike(&camp);
}

static void bad_files(void) {
    Camp camp = pitch();
    AgProgram program = 0;
    AgBuffer buffer;
    size_t size;
    const char broken[] = "Graph(format: 1,\nnodes: {\"Fear\": Emoton()})";
    FAILS(ag_program_load("absent.ron", &program), GRAPH, "absent.ron");
    FAILS(ag_program_read("a.ron", (const uint8_t *)broken, strlen(broken), NULL, NULL, &program), GRAPH, "a.ron:2");
    FAILS(ag_program_read("a.ron", (const uint8_t *)broken, sizeof broken, NULL, NULL, &program), GRAPH, "a.ron");
    EXPECT(program == 0);

    OK(ag_snapshot(camp.world, &buffer));
    uint8_t *bytes = take(buffer, &size);
    OK(ag_step(camp.world, 1));
    uint64_t before = digest(camp.world);
    FAILS(ag_import(camp.world, bytes, size, NULL), ID_TAKEN, "in use");
    for (size_t at = 0; at < size; at++) {
        EXPECT(ag_restore(camp.world, bytes, at, NULL) == AG_ERROR_UNREADABLE);
        bytes[at] ^= 4;
        EXPECT(ag_restore(camp.world, bytes, size, NULL) == AG_ERROR_UNREADABLE);
        bytes[at] ^= 4;
    }
    EXPECT(digest(camp.world) == before);
    free(bytes);
    strike(&camp);
}

int main(void) {
    EXPECT(strcmp(ag_error_message(), "") == 0);
    bad_handles();
    stale_subjects_and_nodes();
    bad_arguments();
    a_later_header();
    bad_files();
    return 0;
}
