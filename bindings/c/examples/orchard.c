// Plays the scene of bindings/scene/README.md, and prints the digest last. Pass it the path of that mind.ron.

#include <affectgraph.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#define Sleep(milliseconds) poll(NULL, 0, milliseconds)
#endif

static void check(AgStatus status) {
    if (status != AG_OK) {
        fprintf(stderr, "%s\n", ag_error_message());
        exit(1);
    }
}

static void report(AgProgram program, AgWorld world) {
    size_t count;
    check(ag_drain_outbox(world, &count));
    for (size_t i = 0; i < count; i++) {
        AgNotice notice;
        char state[64];
        check(ag_read_notices(world, i, &notice, 1));
        if (notice.kind == AG_NOTICE_LABEL || notice.kind == AG_NOTICE_PICK) {
            check(ag_state_name(program, notice.node, notice.state, state, sizeof state, NULL));
            printf("tick %" PRIu64 ": villager %" PRIu64 ": %s\n", notice.tick, notice.who.id, state);
        }
    }
}

int main(int argc, char **argv) {
    AgProgram program;
    AgNode nerves, darkness, shove;
    AgDetail force;
    check(ag_program_load(argc > 1 ? argv[1] : "mind.ron", &program));
    check(ag_node_find(program, "Nerves", &nerves));
    check(ag_node_find(program, "Darkness", &darkness));
    check(ag_node_find(program, "Shove", &shove));
    check(ag_detail_find(program, "force", &force));

    AgWorld world;
    AgSubject folk[3], apple;
    AgValue nervous = {.node = nerves, .value = 0.9f};
    AgSpawn villager = {.size = sizeof villager, .archetype = "Villager", .values = &nervous};
    const char *tags[] = {"apple"};
    check(ag_world_new(program, 1.0 / 20, &world));
    check(ag_set_seed(world, 7));
    for (unsigned i = 0; i < 3; i++) {
        villager.value_count = i == 0 ? 1 : 0;
        check(ag_spawn(world, i + 1, &villager, &folk[i]));
    }
    check(ag_spawn_thing(world, 10, tags, 1, &apple));
    for (unsigned i = 0; i < 3; i++) {
        AgNeighbor around[] = {{folk[(i + 1) % 3], 0.5f, 0}, {folk[(i + 2) % 3], 0.5f, 0}, {apple, 1, 0}};
        check(ag_set_neighbors(world, folk[i], around, 3));
    }

    int serves_editor = argc > 2 && strcmp(argv[2], "--attach") == 0;
    for (int tick = 1; tick <= 200 || serves_editor; tick++) {
        check(ag_step(world, 1)); // or ag_advance(world, frame_seconds, NULL)
        if (tick == 20) {
            AgDetailValue hard = {.detail = force, .number = 1.5f};
            AgEvent event = AG_EVENT_INIT(shove);
            event.actor = folk[1];
            event.target = folk[0];
            event.witnesses = &folk[2];
            event.witness_count = 1;
            event.details = &hard;
            event.detail_count = 1;
            check(ag_send(world, &event, NULL));
        } else if (tick == 60) {
            check(ag_set(world, folk[2], darkness, 1));
        } else if (tick == 100) {
            check(ag_despawn(world, folk[1]));
        }
        report(program, world);
        if (serves_editor) {
            check(ag_serve_editor(world, "Orchard", NULL));
            Sleep(50);
        }
    }

    uint64_t digest;
    check(ag_digest(world, &digest));
    printf("%016" PRIx64 "\n", digest);
    check(ag_world_free(world));
    check(ag_program_free(program));
    return 0;
}
