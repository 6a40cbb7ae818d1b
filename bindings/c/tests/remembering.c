// Records' events, gossip, lines, reasons and skips. Each test begins just after Ann has seen a theft of intensity 2,
// which gives her a record of 2 and an Alarm of 0.5. A tick is a second.

#include "harness.h"

static char text[256];
static AgProgram program;
static AgWorld world;
static AgSubject ann, bo, stall;
static AgNode theft, crimes, opinion, alarm, talk;
static AgDetail worth, fence;
static const AgSubject nobody = {0, 0}, rogue = {9, AG_BY_ID};

static int same(AgSubject a, AgSubject b) { return a.id == b.id && a.check == b.check; }

static AgNotice only_notice(AgNoticeKind kind) {
    AgNotice notice;
    size_t count;
    EXPECT(ag_drain_outbox(world, &count) == AG_OK && count == 1);
    EXPECT(ag_read_notices(world, 0, &notice, 1) == AG_OK && notice.kind == kind);
    return notice;
}

static AgMemoryRecord only_record(AgSubject who) {
    AgMemoryRecord record;
    size_t count;
    EXPECT(ag_get_memories(world, who, crimes, &record, 1, &count) == AG_OK && count == 1);
    return record;
}

static void is_the_theft(AgPastEvent event, AgSubject teller, const AgDetailValue *details, size_t count) {
    EXPECT(event.id != 0 && event.id == only_record(ann).event_id && event.stimulus == theft);
    EXPECT(same(event.actor, rogue) && same(event.target, stall) && same(event.teller, teller));
    EXPECT(event.intensity == 2 && event.note == 77 && count == 2);
    EXPECT(details[0].detail == worth && details[0].number == 30 && same(details[0].subject, nobody));
    EXPECT(details[1].detail == fence && same(details[1].subject, (AgSubject){8, AG_BY_ID}));
}

static void sizes(void) { EXPECT(sizeof(AgPastEvent) == 96 && sizeof(AgLineValue) == 32 && sizeof(AgReason) == 128); }

static void a_label_says_what_tipped_it(void) {
    AgNotice notice = only_notice(AG_NOTICE_LABEL);
    AgPastEvent event;
    AgDetailValue details[3];
    AgLineValue values[3];
    size_t count;
    uint32_t has;
    OK(ag_notice_event(world, &notice, &event));
    OK(ag_notice_details(world, &notice, details, 3, &count));
    is_the_theft(event, nobody, details, count);
    EXPECT(notice.event_id == event.id && notice.line == 2);
    EXPECT(ag_notice_record(world, &notice, NULL, &has) == AG_OK && has == 0);

    SAYS(ag_notice_line(world, &notice, TEXT), "#9 took 30 coins!");
    OK(ag_set_name(world, rogue, "Zoë {self}"));
    SAYS(ag_notice_line(world, &notice, TEXT), "Zoë {self} took 30 coins!");
    SAYS(ag_notice_line_key(world, &notice, TEXT), "Face/Shocked/2");
    EXPECT(ag_notice_line_values(world, &notice, values, 3, &count) == AG_OK && count == 2);
    EXPECT(same(values[0].subject, rogue) && same(values[1].subject, nobody) && values[1].number == 30);
    SAYS(ag_notice_line_placeholder(world, &notice, 1, TEXT), "record.worth");
    FAILS(ag_notice_line_placeholder(world, &notice, 2, TEXT), ARGUMENT, "it has 2");
    FAILS(ag_notice_line(world, NULL, TEXT), NULL, "notice");
    FAILS(ag_set_name(world, nobody, "Nemo"), NULL, "nobody");
}

static void a_notice_goes_out_of_date(void) {
    AgNotice old = only_notice(AG_NOTICE_LABEL);
    FAILS(ag_skip(world, -1), ARGUMENT, "seconds");
    FAILS(ag_skip(world, 1e12), ARGUMENT, "skip");
    SAYS(ag_notice_line_key(world, &old, TEXT), "Face/Shocked/2");
    OK(ag_step(world, 1));
    FAILS(ag_notice_line(world, &old, TEXT), STALE, "out of date");
    OK(ag_set(world, ann, alarm, 0));
    AgNotice calm = only_notice(AG_NOTICE_LABEL);
    FAILS(ag_notice_line(world, &old, TEXT), STALE, "out of date");
    SAYS(ag_notice_line_key(world, &calm, TEXT), "Face/Calm/1");
    OK(ag_reload(world, program, NULL));
    FAILS(ag_notice_line(world, &calm, TEXT), STALE, "out of date");
}

static void gossip(void) {
    AgMemoryRecord record;
    AgPastEvent event;
    AgDetailValue details[3];
    AgLineValue values[3];
    size_t count;
    uint32_t has;
    only_notice(AG_NOTICE_LABEL);
    EXPECT(ag_get_pick_record(world, ann, talk, &record, &has) == AG_OK && has == 0);
    OK(ag_set_name(world, bo, "Bo"));
    OK(ag_set_name(world, rogue, "the rogue"));
    OK(ag_set_nearness(world, ann, bo, 1));
    OK(ag_step(world, 1));
    AgNotice notice = only_notice(AG_NOTICE_PICK);
    SAYS(ag_notice_line(world, &notice, TEXT), "Bo, a Theft by the rogue.");
    OK(ag_notice_line_values(world, &notice, values, 3, NULL));
    EXPECT(same(values[0].subject, bo) && values[1].stimulus == theft);
    EXPECT(ag_notice_record(world, &notice, &record, &has) == AG_OK && has == 1);
    EXPECT(record.amount == 2 && record.subject_id == 9 && record.event_id == notice.event_id);
    EXPECT(ag_notice_event(world, &notice, &event) == AG_OK && event.note == 77 && same(event.teller, nobody));
    EXPECT(ag_get_pick_record(world, ann, talk, &record, &has) == AG_OK && has == 1 && record.seconds_left == 599);

    record = only_record(bo);
    EXPECT(record.amount == 2 * 0.5f);
    OK(ag_get_event(world, bo, record.event_id, &event));
    OK(ag_get_event_details(world, bo, record.event_id, details, 3, &count));
    is_the_theft(event, ann, details, count);
}

static void reasons(void) {
    AgReason parts[4];
    AgSubject outlaw;
    const char *tags[] = {"outlaw"};
    float value;
    size_t count;
    EXPECT(ag_get_reasons(world, ann, opinion, rogue, &value, NULL, 0, &count) == AG_OK && value == -80 && count == 1);
    OK(ag_spawn_thing(world, 9, tags, 1, &outlaw));
    OK(ag_set_standing(world, ann, opinion, "outlaw", 0, -30));
    OK(ag_get_reasons(world, ann, opinion, outlaw, &value, parts, 4, &count));
    EXPECT(value == -100 && count == 3);
    EXPECT(parts[0].kind == AG_REASON_RECORD && parts[0].amount == 2 * -40 && parts[0].node == crimes);
    EXPECT(same(parts[0].toward, outlaw) && parts[0].record.event_id == only_record(ann).event_id);
    EXPECT(parts[1].kind == AG_REASON_STANDING && parts[1].amount == -30 && parts[1].node == opinion);
    EXPECT(parts[2].kind == AG_REASON_LIMIT && parts[2].amount == 10);
    SAYS(ag_reason_tag(world, parts[1].tag, TEXT), "outlaw");
    SAYS(ag_reason_tag(world, parts[2].tag, TEXT), "");
    FAILS(ag_reason_tag(world, 2, TEXT), ARGUMENT, "tag 2");

    OK(ag_set_feeling(world, ann, opinion, bo.id, 5));
    OK(ag_get_reasons(world, ann, opinion, bo, NULL, parts, 4, NULL));
    EXPECT(parts[0].kind == AG_REASON_LEARNED && parts[0].amount == 5);
    OK(ag_get_reasons(world, ann, alarm, nobody, NULL, parts, 4, NULL));
    EXPECT(parts[0].kind == AG_REASON_NODE && parts[0].amount == 0.5 && same(parts[0].toward, nobody));
    OK(ag_get_reasons(world, ann, node(program, "Unease"), nobody, NULL, parts, 4, NULL));
    EXPECT(parts[0].kind == AG_REASON_BASE && parts[0].amount == 1);
    FAILS(ag_get_reasons(world, ann, alarm, bo, NULL, parts, 4, NULL), WRONG_KIND, "Alarm");
}

static void skip(void) {
    AgWorldInfo info;
    AgPastEvent event;
    uint64_t id = only_record(ann).event_id;
    only_notice(AG_NOTICE_LABEL);
    OK(ag_set_name(world, ann, "Ann"));
    OK(ag_skip(world, 200));
    EXPECT(ag_world_info(world, &info) == AG_OK && info.ticks == 200 && only_record(ann).seconds_left == 400);
    // That is two half-lives.
    EXPECT(get(world, ann, alarm) > 0.1249f && get(world, ann, alarm) < 0.1251f);
    AgNotice notice = only_notice(AG_NOTICE_LABEL);
    SAYS(ag_notice_line(world, &notice, TEXT), "Ann breathes out.");
    EXPECT(ag_notice_event(world, &notice, &event) == AG_OK && event.id == 0 && notice.event_id == 0);
    OK(ag_skip(world, 401));
    EXPECT(ag_get_event(world, ann, id, &event) == AG_OK && event.id == 0);
}

static void run(void (*test)(void)) {
    OK(ag_world_new(program, 1, &world));
    OK(ag_spawn(world, 1, NULL, &ann));
    OK(ag_spawn(world, 2, NULL, &bo));
    OK(ag_spawn_thing(world, 3, NULL, 0, &stall));
    AgDetailValue details[] = {{.detail = worth, .number = 30}, {.detail = fence, .subject = {8, AG_BY_ID}}};
    AgEvent event = {sizeof event, 2, theft, rogue, stall, &ann, 1, details, 2};
    OK(ag_send_with_note(world, &event, 77, NULL));
    test();
    OK(ag_world_free(world));
}

int main(void) {
    OK(ag_program_load("village.ron", &program));
    theft = node(program, "Theft");
    crimes = node(program, "Crimes");
    opinion = node(program, "Opinion");
    alarm = node(program, "Alarm");
    talk = node(program, "Talk");
    OK(ag_detail_find(program, "worth", &worth));
    OK(ag_detail_find(program, "fence", &fence));
    sizes();
    run(a_label_says_what_tipped_it);
    run(a_notice_goes_out_of_date);
    run(gossip);
    run(reasons);
    run(skip);
    OK(ag_program_free(program));
    return 0;
}
