// Spawning by name from a shared cast.

#include "harness.h"

static AgProgram program;
static AgWorld world;
static char text[256];

static float dread(AgSubject who, uint64_t toward) {
    float value;
    OK(ag_get_feeling(world, who, node(program, "Dread"), toward, &value));
    return value;
}

static void members_come_as_the_file_has_them(AgCast cast) {
    AgSubject ann, bo, apple, things[2];
    uint64_t hashed, id;
    size_t characters, count;
    uint32_t has;
    EXPECT(ag_cast_count(cast, &characters, &count) == AG_OK && characters == 3 && count == 1);
    SAYS(ag_cast_name(cast, 1, TEXT), "Bö");
    SAYS(ag_cast_name(cast, 3, TEXT), "Apple");
    FAILS(ag_cast_name(cast, 4, TEXT), ARGUMENT, "it has 4");

    OK(ag_cast_set_id(cast, "Bö", 2));
    OK(ag_spawn_from(world, cast, "Ann", &ann));
    OK(ag_spawn_from(world, cast, "Bö", &bo));
    OK(ag_spawn_from(world, cast, "Apple", &apple));
    OK(ag_id_of_name("Ann", &hashed));
    EXPECT(ag_cast_id(cast, "Ann", &id) == AG_OK && id == hashed && ann.id == id && bo.id == 2);
    EXPECT(get(world, ann, node(program, "Hunger")) == 1 && get(world, ann, node(program, "Fear")) == 0.25f);
    EXPECT(dread(ann, 2) == 0.5f && dread(ann, apple.id) == 0.125f);
    EXPECT(ag_has_tag(world, bo, "big", &has) == AG_OK && has);
    SAYS(ag_get_name(world, bo, TEXT), "Bö");
    EXPECT(ag_things(world, things, 2, &count) == AG_OK && count == 1 && things[0].check == apple.check);
    EXPECT(ag_archetype_count(program, &count) == AG_OK && count == 1);
    SAYS(ag_archetype_name(program, 0, TEXT), "Runt");
}

static void a_spawn_that_fails_changes_nothing(AgCast cast) {
    AgSubject cy;
    uint64_t before = digest(world);
    FAILS(ag_spawn_from(world, cast, "Anne", NULL), NOT_FOUND, "\"Ann\"");
    FAILS(ag_spawn_from(world, cast, "Ann", NULL), ID_TAKEN, "in use");
    FAILS(ag_spawn_from(world, cast, "Cy", NULL), UNAVAILABLE, "bind");
    FAILS(ag_spawn_from(world, program, "Cy", NULL), STALE, "not a cast");
    EXPECT(digest(world) == before);
    OK(ag_bind(world, "farmer", (AgSubject){9, AG_BY_ID}));
    OK(ag_spawn_from(world, cast, "Cy", &cy));
    EXPECT(dread(cy, 9) == 0.75f);
}

static void faults_have_their_lines(void) {
    const char file[] = "\xEF\xBB\xBF"
                        "Cast(format: 1,\r\ncharacters: {\"Di\": (values: {\"Hungr\": 1})})";
    AgCast cast = 0;
    FAILS(ag_cast_load("absent.cast.ron", program, &cast), GRAPH, "absent.cast.ron");
    FAILS(ag_cast_read("a.cast.ron", (const uint8_t *)file, strlen(file), program, &cast), GRAPH, "a.cast.ron:2");
    EXPECT(cast == 0);
    OK(ag_cast_read("a.cast.ron", (const uint8_t *)file, strlen(file), 0, &cast));
    FAILS(ag_spawn_from(world, cast, "Di", NULL), NOT_FOUND, "Hunger");
    OK(ag_cast_free(cast));
    FAILS(ag_cast_free(cast), STALE, "freed");
}

int main(void) {
    AgCast cast;
    OK(ag_program_load("pigs.ron", &program));
    OK(ag_world_new(program, 0.25, &world));
    OK(ag_cast_load("pigs.cast.ron", program, &cast));
    members_come_as_the_file_has_them(cast);
    a_spawn_that_fails_changes_nothing(cast);
    faults_have_their_lines();
    OK(ag_cast_free(cast));
    OK(ag_world_free(world));
    OK(ag_program_free(program));
    return 0;
}
