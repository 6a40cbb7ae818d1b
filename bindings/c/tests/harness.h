// What the C tests share: their checks, and a world with two guards and a wolf. They run in this folder.

#include <affectgraph.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void expect(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nlatest message: %s\n", file, line, what, ag_error_message());
        exit(1);
    }
}

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == AG_OK)
#define FAILS(call, status, words) EXPECT((call) == AG_ERROR_##status && strstr(ag_error_message(), words))

// For a test that has an array called `text`.
#define TEXT text, sizeof text, NULL
#define SAYS(call, words) EXPECT((call) == AG_OK && strcmp(text, words) == 0)

typedef struct Camp {
    AgProgram program;
    AgWorld world;
    AgSubject ann, bo, wolf;
    AgNode bite, fear, dread;
    AgDetailValue details[2];
} Camp;

static inline AgNode node(AgProgram program, const char *name) {
    AgNode found;
    OK(ag_node_find(program, name, &found));
    return found;
}

static inline Camp pitch(void) {
    Camp camp = {0};
    const char *tags[] = {"wolf"};
    OK(ag_program_load("guard.ron", &camp.program));
    OK(ag_world_new(camp.program, 0.25, &camp.world));
    OK(ag_spawn(camp.world, 1, NULL, &camp.ann));
    OK(ag_spawn(camp.world, 2, NULL, &camp.bo));
    OK(ag_spawn_thing(camp.world, 3, tags, 1, &camp.wolf));
    camp.bite = node(camp.program, "Bite");
    camp.fear = node(camp.program, "Fear");
    camp.dread = node(camp.program, "Dread");
    OK(ag_detail_find(camp.program, "force", &camp.details[0].detail));
    OK(ag_detail_find(camp.program, "with", &camp.details[1].detail));
    camp.details[0].number = 2;
    camp.details[1].subject = camp.wolf;
    return camp;
}

static inline void strike(const Camp *camp) {
    OK(ag_program_free(camp->program));
    OK(ag_world_free(camp->world));
}

// It gives Ann a Fear of 2 × 0.25, and Bo, who sees it, 0.125.
static inline AgEvent bite(const Camp *camp) {
    AgEvent event = {sizeof event, 1, camp->bite, camp->wolf, camp->ann, &camp->bo, 1, camp->details, 2};
    return event;
}

static inline float get(AgWorld world, AgSubject who, AgNode node) {
    float value;
    OK(ag_get(world, who, node, &value));
    return value;
}

static inline uint64_t digest(AgWorld world) {
    uint64_t value;
    OK(ag_digest(world, &value));
    return value;
}

// Frees the buffer. The copy is the caller's to free.
static inline uint8_t *take(AgBuffer buffer, size_t *size) {
    OK(ag_buffer_read(buffer, NULL, 0, size));
    uint8_t *bytes = malloc(*size);
    OK(ag_buffer_read(buffer, bytes, *size, NULL));
    OK(ag_buffer_free(buffer));
    return bytes;
}
