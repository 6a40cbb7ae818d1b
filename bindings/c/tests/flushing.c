// A host that has told the CPU to flush subnormal numbers to zero gets the same bits. Valgrind ignores that setting.

#include "harness.h"

#if defined(__SSE2__)
#include <xmmintrin.h>

static const uint8_t GRAPH[] =
    "Graph(format: 1, nodes: {\"A\": Emotion(decay: HalfLife(1)), \"B\": Emotion(decay: HalfLife(1)),"
    "\"C\": Emotion(decay: HalfLife(1)), \"Any\": Formula(is: \"if(A * B * C > 0, 1, 0)\"),"
    "\"Cheer\": Mood(decay: HalfLife(60))}, edges: [Rest(from: \"Any\", to: \"Cheer\", weight: 1)])";

static uint64_t play(void) {
    const char *emotions[] = {"A", "B", "C"};
    AgProgram program;
    AgWorld world;
    AgSubject ann;
    OK(ag_program_read("mind.ron", GRAPH, sizeof GRAPH - 1, NULL, NULL, &program));
    OK(ag_world_new(program, 0.1, &world));
    OK(ag_spawn(world, 1, NULL, &ann));
    for (int index = 0; index < 3; index++) {
        OK(ag_set(world, ann, node(program, emotions[index]), 1));
    }
    OK(ag_step(world, 700));
    EXPECT(get(world, ann, node(program, "Cheer")) > 0.1f);
    uint64_t bits = digest(world);
    OK(ag_world_free(world));
    OK(ag_program_free(program));
    return bits;
}

int main(void) {
    const unsigned flush_to_zero = 0x8000, subnormals_are_zero = 0x0040;
    uint64_t usual = play();
    _mm_setcsr(_mm_getcsr() | flush_to_zero | subnormals_are_zero);
    EXPECT(play() == usual);
    return 0;
}
#else
int main(void) {
    puts("flushing.c is skipped: it sets the flags of x86");
    return 0;
}
#endif
