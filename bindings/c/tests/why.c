// Causes and decisions. Two pigs want one apple, and the farmer kicks the one who is watched.

#include "harness.h"

static AgProgram program;
static AgWorld world;
static AgSubject ann, bo, apple, farmer;
static const AgSubject nobody;
static char text[256];

static int same(AgSubject a, AgSubject b) { return a.id == b.id && a.check == b.check; }

static void only_the_watched_are_explained(void) {
    AgNode fear = node(program, "Fear");
    size_t count = 9;
    FAILS(ag_explain(world, bo, fear, nobody, NULL, NULL, NULL, 0, &count), UNAVAILABLE, "not watched");
    FAILS(ag_watch(world, apple), WRONG_KIND, "thing");
    uint64_t before = digest(world);
    OK(ag_watch(world, bo));
    EXPECT(digest(world) == before);
    EXPECT(ag_deliberation(world, bo, node(program, "Plan"), NULL, NULL, 0, &count) == AG_OK && count == 0);
}

static void a_decision_says_why_each_option_lost(void) {
    AgNode plan = node(program, "Plan");
    AgCandidate all[5];
    AgEvent kick = AG_EVENT_INIT(node(program, "Kick"));
    uint64_t tick;
    size_t count;
    float value;
    kick.actor = farmer;
    kick.target = bo;
    OK(ag_send_with_note(world, &kick, 77, NULL));
    OK(ag_set_nearness(world, ann, apple, 1));
    OK(ag_set_nearness(world, bo, apple, 0.5f));
    OK(ag_step(world, 1));

    EXPECT(ag_deliberation(world, bo, plan, &tick, all, 5, &count) == AG_OK && count == 4 && tick == 1);
    EXPECT(all[0].verdict == AG_VERDICT_WON && all[0].state == 2 && all[0].score == 0.125f && !all[0].has_record);
    EXPECT(all[1].verdict == AG_VERDICT_TAKEN && same(all[1].taken_by, ann) && same(all[1].subject, apple));
    EXPECT(all[1].score == 0.75f * 0.5f && all[1].term_count == 2);
    SAYS(ag_candidate_term(world, bo, plan, 1, 0, &value, TEXT), "Hunger");
    EXPECT(value == 0.75f);
    EXPECT(all[2].verdict == AG_VERDICT_REFUSED && all[3].verdict == AG_VERDICT_UNWANTED);
    SAYS(ag_outcome_reason(program, all[2].node, all[2].outcome, TEXT), "too scared");
    FAILS(ag_candidate_term(world, bo, plan, 4, 0, &value, TEXT), ARGUMENT, "it has 4");
    FAILS(ag_candidate_term(world, bo, plan, 1, 2, &value, TEXT), ARGUMENT, "it has 2");
    FAILS(ag_deliberation(world, bo, kick.stimulus, NULL, NULL, 0, NULL), WRONG_KIND, "Kick");
}

static void a_value_splits_into_its_causes(void) {
    AgNode unease = node(program, "Unease"), dark = node(program, "Dark");
    AgCause causes[4];
    size_t count;
    float value;
    double remainder;
    OK(ag_set(world, bo, dark, 1));
    OK(ag_explain(world, bo, unease, nobody, &value, &remainder, causes, 4, &count));
    EXPECT(value == 0.0625f + 0.25f + 0.5f && remainder == 0.0625 && count == 2);
    EXPECT(causes[0].origin == AG_ORIGIN_SIGNAL && causes[0].node == dark && causes[0].amount == 0.5);
    EXPECT(causes[1].origin == AG_ORIGIN_EVENT && causes[1].node == node(program, "Kick") && causes[1].amount == 0.25);
    EXPECT(same(causes[1].actor, farmer) && same(causes[1].target, bo) && same(causes[1].teller, nobody));
    EXPECT(causes[1].note == 77 && causes[1].tick == 0 && causes[1].choice == 0 && !causes[1].triggered);

    // The farmer's coming near adds the 0.125 of Dread.
    OK(ag_set_nearness(world, bo, farmer, 1));
    EXPECT(ag_explain(world, bo, unease, nobody, NULL, NULL, causes, 4, &count) == AG_OK && count == 3);
    EXPECT(causes[2].origin == AG_ORIGIN_NEARBY && same(causes[2].subject, farmer) && causes[2].amount == 0.125);

    AgSubject gone = {farmer.id, AG_BY_ID};
    OK(ag_despawn(world, farmer));
    OK(ag_explain(world, bo, node(program, "Dread"), gone, &value, NULL, causes, 4, &count));
    EXPECT(value == 0.125f && count == 1 && causes[0].amount == 0.125 && same(causes[0].actor, gone));
    OK(ag_unwatch(world, bo));
    FAILS(ag_explain(world, bo, unease, nobody, NULL, NULL, NULL, 0, NULL), UNAVAILABLE, "not watched");
}

int main(void) {
    EXPECT(sizeof(AgCause) == 128 && sizeof(AgCandidate) == 160);
    OK(ag_program_load("pigs.ron", &program));
    OK(ag_world_new(program, 0.25, &world));
    OK(ag_spawn(world, 1, NULL, &ann));
    OK(ag_spawn(world, 2, NULL, &bo));
    OK(ag_spawn_thing(world, 3, NULL, 0, &apple));
    OK(ag_spawn_thing(world, 4, NULL, 0, &farmer));
    only_the_watched_are_explained();
    a_decision_says_why_each_option_lost();
    a_value_splits_into_its_causes();
    OK(ag_world_free(world));
    OK(ag_program_free(program));
    return 0;
}
