// People and dogs, each with a graph of their own, in one game.

#include "harness.h"

static AgProgram person, dog;
static AgWorld people, dogs;
static AgWorlds worlds;
static AgSubject ann, rex;
static char text[256];

static int same(AgSubject a, AgSubject b) { return a.id == b.id && a.check == b.check; }

static float feeling(AgWorld world, AgSubject who, AgNode sentiment, AgSubject toward) {
    float value;
    OK(ag_get_feeling(world, who, sentiment, toward.id, &value));
    return value;
}

static float trust(void) { return feeling(dogs, rex, node(dog, "Trust"), ann); }

static uint64_t whole_digest(void) {
    uint64_t value;
    OK(ag_worlds_digest(worlds, &value));
    return value;
}

static void each_has_a_stand_in_in_the_other_world(void) {
    AgSpawn stray = {.size = sizeof stray, .archetype = "Stray"};
    AgSubject found, bone;
    AgWorld home;
    FAILS(ag_worlds_spawn(worlds, dogs, 2, &stray, &rex), NOT_FOUND, "insert it first");
    OK(ag_worlds_insert(worlds, "people", people));
    OK(ag_worlds_spawn(worlds, people, 1, NULL, &ann));
    FAILS(ag_worlds_insert(worlds, "folk", people), ARGUMENT, "already");
    FAILS(ag_worlds_insert(worlds, "people", dogs), UNAVAILABLE, "already");
    OK(ag_worlds_insert(worlds, "dogs", dogs));
    OK(ag_worlds_spawn(worlds, dogs, 2, &stray, &rex));
    FAILS(ag_worlds_spawn(worlds, dogs, 1, NULL, NULL), ID_TAKEN, "in use");
    EXPECT(ag_worlds_locate(worlds, 1, &home, &found) == AG_OK && home == people && same(found, ann));
    EXPECT(ag_worlds_locate(worlds, 2, &home, &found) == AG_OK && home == dogs && same(found, rex));
    EXPECT(ag_worlds_locate(worlds, 3, &home, &found) == AG_OK && home == 0 && found.check == 0);

    OK(ag_worlds_set_archetype(worlds, ann, "Vet"));
    EXPECT(trust() == -0.5f);
    OK(ag_worlds_set_tag(worlds, ann, "vet", 0));
    EXPECT(trust() == 0);
    OK(ag_worlds_set_name(worlds, rex, "Rex"));
    SAYS(ag_get_name(people, (AgSubject){2, AG_BY_ID}, TEXT), "Rex");
    OK(ag_worlds_bind(worlds, "player", rex));
    EXPECT(ag_get_bound(people, "player", &found) == AG_OK && found.id == 2);

    OK(ag_worlds_spawn_thing(worlds, 3, NULL, 0, &bone));
    EXPECT(ag_subject_find(people, 3, &found) == AG_OK && found.check != 0);
    OK(ag_worlds_despawn(worlds, found));
    EXPECT(ag_subject_find(dogs, 3, &found) == AG_OK && found.check == 0);
    FAILS(ag_worlds_despawn(worlds, bone), STALE, "despawned");
    FAILS(ag_worlds_despawn(worlds, (AgSubject){3, AG_BY_ID}), NOT_FOUND, "3");
}

static void an_event_is_felt_by_both_or_neither(void) {
    AgEvent pet = AG_EVENT_INIT(node(person, "Pet"));
    AgDetailValue gently = {.number = 2};
    AgRefusal refusal;
    size_t refusals;
    OK(ag_detail_find(dog, "gently", &gently.detail));
    pet.actor = ann;
    pet.target = rex;
    pet.details = &gently;
    pet.detail_count = 1;
    OK(ag_set(dogs, rex, node(dog, "Anger"), 1));
    EXPECT(ag_worlds_allows(worlds, &pet, &refusals) == AG_OK && refusals == 1);
    EXPECT(ag_worlds_send(worlds, &pet, 0, &refusals) == AG_OK && refusals == 1);
    SAYS(ag_worlds_refusal(worlds, 0, &refusal, TEXT), "it growls");
    EXPECT(refusal.world == dogs && refusal.stimulus == pet.stimulus && !refusal.is_fault);
    EXPECT(same(refusal.actor, ann) && same(refusal.target, rex));
    EXPECT(get(people, ann, node(person, "Joy")) == 0 && trust() == 0);

    OK(ag_set(dogs, rex, node(dog, "Anger"), 0));
    EXPECT(ag_worlds_send(worlds, &pet, 0, &refusals) == AG_OK && refusals == 0);
    EXPECT(get(people, ann, node(person, "Joy")) == 0.25f && trust() == 2 * 0.25f);
    FAILS(ag_worlds_refusal(worlds, 0, NULL, TEXT), ARGUMENT, "it has 0");
    pet.stimulus = 0;
    FAILS(ag_worlds_send(worlds, &pet, 0, NULL), NULL, "node is 0");
}

static void an_act_crosses_over_unless_it_is_refused(void) {
    AgNeighbor beside = {ann, 1, 0};
    AgRefusal refusal;
    size_t refusals;
    OK(ag_worlds_set_neighbors(worlds, rex, &beside, 1));
    EXPECT(ag_worlds_step(worlds, 1, &refusals) == AG_OK && refusals == 0);
    EXPECT(feeling(people, ann, node(person, "Liking"), rex) == 0.125f);
    OK(ag_set(people, ann, node(person, "Disgust"), 1));
    EXPECT(ag_worlds_advance(worlds, 0.25, &refusals) == AG_OK && refusals == 1);
    SAYS(ag_worlds_refusal(worlds, 0, &refusal, TEXT), "not now");
    EXPECT(refusal.world == people && feeling(people, ann, node(person, "Liking"), rex) == 0.125f);
    OK(ag_worlds_set_nearness(worlds, rex, ann, 0));
    EXPECT(ag_worlds_step(worlds, 4, &refusals) == AG_OK && refusals == 0);
}

static void one_save_holds_them_all(void) {
    AgBuffer buffer;
    AgWorldInfo info;
    size_t size;
    uint64_t before = whole_digest();
    OK(ag_worlds_save(worlds, &buffer));
    uint8_t *bytes = take(buffer, &size);
    OK(ag_worlds_skip(worlds, 10));
    EXPECT(ag_world_info(dogs, &info) == AG_OK && info.ticks == 6 + 40);
    OK(ag_worlds_forget(worlds, &ann.id, 1));
    EXPECT(trust() == 0);
    FAILS(ag_worlds_restore(worlds, bytes, size - 1), UNREADABLE, "");
    OK(ag_worlds_restore(worlds, bytes, size));
    OK(ag_worlds_share_all(worlds));
    EXPECT(whole_digest() == before && trust() == 0.5f);
    free(bytes);
}

int main(void) {
    AgWorld heir;
    EXPECT(sizeof(AgRefusal) == 64);
    OK(ag_program_load("people.ron", &person));
    OK(ag_program_load("dogs.ron", &dog));
    OK(ag_world_new(person, 0.25, &people));
    OK(ag_world_new(dog, 0.25, &dogs));
    OK(ag_worlds_new(&worlds));
    each_has_a_stand_in_in_the_other_world();
    an_event_is_felt_by_both_or_neither();
    an_act_crosses_over_unless_it_is_refused();
    one_save_holds_them_all();

    // The new world takes the freed one's slot, which must not be locked twice.
    OK(ag_world_free(dogs));
    OK(ag_world_new(dog, 0.25, &heir));
    FAILS(ag_worlds_step(worlds, 1, NULL), STALE, "freed");
    FAILS(ag_worlds_insert(worlds, "heir", heir), STALE, "freed");
    OK(ag_worlds_free(worlds));
    OK(ag_world_free(heir));
    OK(ag_world_free(people));
    OK(ag_program_free(person));
    OK(ag_program_free(dog));
    return 0;
}
