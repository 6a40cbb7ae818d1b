// Batches, and the single calls that a large world gathers into one, give what each call would have given at once.

#include "harness.h"

enum { CROWD = 5000, CALLS = 300 };
typedef enum Way { AT_ONCE, GATHERED, BATCHED } Way;

static AgSubject people[CROWD];
static AgNeighbor near[CALLS][2];
static AgNeighborList lists[CALLS];
static AgEvent events[CALLS];
static uint64_t notes[CALLS];

// Each is bitten and then boasts, which is refused after the second bite.
static void plan(const Camp *camp) {
    for (size_t i = 0; i < CALLS; i++) {
        AgSubject who = people[i / 2 % 100 * 37];
        near[i][0] = (AgNeighbor){camp->wolf, 0.5f, 0};
        near[i][1] = (AgNeighbor){people[i], 1, 0};
        lists[i] = (AgNeighborList){who, near[i], 1 + i % 2};
        events[i] = (AgEvent){sizeof(AgEvent), 1, camp->bite, camp->wolf, who, &camp->bo, 1, camp->details, 2};
        if (i % 2) {
            events[i] = (AgEvent)AG_EVENT_INIT(node(camp->program, "Boast"));
            events[i].actor = who;
        }
        notes[i] = 100 + i;
    }
}

static AgWorld play(const Camp *camp, Way way) {
    AgWorld world;
    AgOutcome outcomes[CALLS];
    OK(ag_world_clone(camp->world, &world));
    if (way == BATCHED) {
        OK(ag_set_neighbors_batch(world, lists, CALLS));
        OK(ag_send_batch(world, events, CALLS, notes, outcomes));
    }
    for (size_t i = 0; way != BATCHED && i < 2 * CALLS; i++) {
        if (i < CALLS) {
            OK(ag_set_neighbors(world, lists[i].who, lists[i].neighbors, lists[i].neighbor_count));
        } else {
            OK(ag_send_with_note(world, &events[i - CALLS], notes[i - CALLS], &outcomes[i - CALLS]));
        }
        if (way == AT_ONCE) {
            get(world, camp->ann, camp->fear);
        }
    }
    for (size_t i = 0; i < CALLS; i++) {
        EXPECT((outcomes[i] == AG_ALLOWED) == (i < 200 || i % 2 == 0));
    }
    return world;
}

static void faults(const Camp *camp) {
    uint64_t before = digest(camp->world);
    OK(ag_send_batch(camp->world, NULL, 0, NULL, NULL));
    OK(ag_set_neighbors_batch(camp->world, NULL, 0));
    FAILS(ag_send_batch(camp->world, NULL, 1, NULL, NULL), NULL, "events");
    events[4].detail_count = 0;
    FAILS(ag_send_batch(camp->world, events, CALLS, NULL, NULL), ARGUMENT, "entry 4");
    events[2].target.check ^= 8;
    FAILS(ag_send_batch(camp->world, events, CALLS, NULL, NULL), STALE, "entry 2");
    lists[7].who = camp->wolf;
    FAILS(ag_set_neighbors_batch(camp->world, lists, CALLS), WRONG_KIND, "entry 7");
    // A call that is gathered still reports its own fault.
    FAILS(ag_send(camp->world, &events[4], NULL), ARGUMENT, "with");
    EXPECT(digest(camp->world) == before);
}

int main(void) {
    Camp camp = pitch();
    camp.details[0].number = 1;
    for (size_t i = 0; i < CROWD; i++) {
        OK(ag_spawn(camp.world, 10 + i, NULL, &people[i]));
    }
    plan(&camp);
    AgWorld worlds[4] = {play(&camp, AT_ONCE), play(&camp, GATHERED), play(&camp, BATCHED)};
    // The copy is taken while the last calls are still gathered.
    OK(ag_world_clone(worlds[1], &worlds[3]));
    uint64_t expected = digest(worlds[0]);
    for (size_t i = 0; i < 4; i++) {
        size_t notices;
        EXPECT(get(worlds[i], people[0], camp.fear) == 0.5f && get(worlds[i], people[0], camp.dread) == 0.5f);
        EXPECT(digest(worlds[i]) == expected);
        // Fifty were bitten twice, and Bo saw it all.
        EXPECT(ag_drain_outbox(worlds[i], &notices) == AG_OK && notices == 51);
        OK(ag_world_free(worlds[i]));
    }
    faults(&camp);
    strike(&camp);
}
