#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>The calls of affectgraph.h. A test holds them to it.</summary>
    internal static unsafe class Native
    {
        public const uint AbiVersion = 3;
        public const ulong ById = 1;

#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "affectgraph_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        static Native() => LibraryFinder.Install(Library);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int AgOpen(IntPtr user, IntPtr path, IntPtr* bytes, nuint* size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint ag_abi_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ag_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* ag_error_message();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_program_load(byte[] path, out ulong program);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_program_read(
            byte[] name, byte* bytes, nuint size, AgOpen? open, IntPtr user, out ulong program);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_program_warnings(ulong program, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_program_free(ulong program);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_node_find(ulong program, byte[] name, out ulong node);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_detail_find(ulong program, byte[] name, out ulong detail);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_program_nodes(ulong program, ulong* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_node_info(ulong program, ulong node, out AgNodeInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_node_name(
            ulong program, ulong node, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_node_description(
            ulong program, ulong node, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_node_has_toward(ulong program, ulong node, out uint has);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_node_meta(
            ulong program, ulong node, byte[] key, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_state_name(
            ulong program, ulong node, uint state, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_state_meta(
            ulong program, ulong node, uint state, byte[] key, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_state_color(ulong program, ulong node, uint state, out uint color);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_world_new(ulong program, double tickSeconds, out ulong world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_world_clone(ulong world, out ulong copy);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_world_free(ulong world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_world_program(ulong world, out ulong program);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_world_info(ulong world, out AgWorldInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_seed(ulong world, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_threads(ulong world, uint threads);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_longest_advance(ulong world, uint ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_reserve(ulong world, nuint characters);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_step(ulong world, uint ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_advance(ulong world, double seconds, out uint ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_digest(ulong world, out ulong digest);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_spawn(ulong world, ulong id, AgSpawn* spawn, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_spawn_thing(
            ulong world, ulong id, IntPtr* tags, nuint tagCount, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_despawn(ulong world, Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_id_of_tags(IntPtr* tags, nuint tagCount, out ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_forget(ulong world, ulong* ids, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_subject_find(ulong world, ulong id, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_characters(ulong world, Subject* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_index_of(ulong world, Subject who, out nuint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_name(ulong world, Subject subject, byte[] name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_name(
            ulong world, Subject subject, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_tag(ulong world, Subject subject, byte[] tag, uint has);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_has_tag(ulong world, Subject subject, byte[] tag, out uint has);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_archetype(ulong world, Subject who, byte[]? archetype);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_archetype(
            ulong world, Subject who, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_named_count(ulong program, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_named(ulong program, nuint index, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_bind(ulong world, byte[] name, Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_bound(ulong world, byte[] name, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_send(ulong world, AgEvent* fields, out uint outcome);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_allows(ulong world, AgEvent* fields, out uint outcome);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_outcome_reason(
            ulong program, ulong stimulus, uint outcome, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get(ulong world, Subject who, ulong node, out float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_state(
            ulong world, Subject who, ulong node, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set(ulong world, Subject who, ulong node, float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_all(ulong world, ulong node, float* values, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_all(ulong world, ulong node, float* values, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_nearness(ulong world, Subject who, Subject subject, float nearness);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_neighbors(ulong world, Subject who, Neighbor* items, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_neighbors(
            ulong world, Subject who, Neighbor* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_feeling(ulong world, Subject who, ulong node, ulong id, out float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_state_toward(
            ulong world, Subject who, ulong label, ulong id, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_feeling(ulong world, Subject who, ulong sentiment, ulong id, float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_feelings(
            ulong world, Subject who, ulong sentiment, Feeling* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_memories(
            ulong world, Subject who, ulong memory, MemoryRecord* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_standing(
            ulong world, Subject who, ulong sentiment, byte[]? tag, ulong id, float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_clear_standing(ulong world, Subject who, ulong sentiment, byte[]? tag, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_drain_outbox(ulong world, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_read_notices(ulong world, nuint first, Notice* items, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_pick(ulong world, Subject who, ulong choice, out Notice pick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_skip(ulong world, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_send_with_note(ulong world, AgEvent* fields, ulong note, out uint outcome);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_send_batch(
            ulong world, AgEvent* events, nuint count, ulong* notes, uint* outcomes);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_set_neighbors_batch(ulong world, AgNeighborList* lists, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_event(ulong world, Subject who, ulong eventId, out PastEvent past);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_event_details(
            ulong world, Subject who, ulong eventId, DetailValue* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_pick_record(
            ulong world, Subject who, ulong choice, out MemoryRecord record, out uint has);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_notice_record(
            ulong world, Notice* notice, out MemoryRecord record, out uint has);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_notice_event(ulong world, Notice* notice, out PastEvent past);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_notice_details(
            ulong world, Notice* notice, DetailValue* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_notice_line(
            ulong world, in Notice notice, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_notice_line_key(
            ulong world, in Notice notice, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_notice_line_values(
            ulong world, in Notice notice, AgLineValue* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_notice_line_placeholder(
            ulong world, in Notice notice, nuint index, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_reasons(
            ulong world, Subject who, ulong node, Subject toward, float* value, Reason* items, nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_reason_tag(ulong world, uint tag, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_snapshot(ulong world, out ulong snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_restore(ulong world, byte* bytes, nuint size, void* counts);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_export(ulong world, Subject* subjects, nuint count, out ulong snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_import(ulong world, byte* bytes, nuint size, void* counts);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_catch_up(ulong world, Subject* characters, nuint count, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_reload(ulong world, ulong program, void* counts);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_migration_report(ulong world, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_record(ulong world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_drain_recording(ulong world, out ulong piece);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_record_recent(ulong world, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_recent_recording(ulong world, out ulong recording);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_stop_recording(ulong world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_buffer_read(ulong buffer, byte* bytes, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_buffer_save(ulong buffer, byte[] path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_buffer_free(ulong buffer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_program_details(ulong program, DetailId* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_detail_name(
            ulong program, ulong detail, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_archetype_count(ulong program, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_archetype_name(
            ulong program, nuint index, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_get_seed(ulong world, out ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_things(ulong world, Subject* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_cast_load(byte[] path, ulong program, out ulong cast);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_cast_read(byte[] name, byte* bytes, nuint size, ulong program, out ulong cast);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_cast_count(ulong cast, out nuint characters, out nuint things);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_cast_name(ulong cast, nuint index, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_cast_id(ulong cast, byte[] name, out ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_cast_set_id(ulong cast, byte[] name, ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_id_of_name(byte[] name, out ulong id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_spawn_from(ulong world, ulong cast, byte[] name, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_cast_free(ulong cast);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_watch(ulong world, Subject who);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_unwatch(ulong world, Subject who);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_explain(
            ulong world, Subject who, ulong node, Subject toward, out float value, out double remainder, Cause* items,
            nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_deliberation(
            ulong world, Subject who, ulong choice, out ulong tick, AgCandidate* items, nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_candidate_term(
            ulong world, Subject who, ulong choice, nuint candidate, nuint term, out float value, byte* text,
            nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_migration_entries(
            ulong world, AgMigrationEntry* items, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_migration_name(
            ulong world, nuint index, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_migration_second_name(
            ulong world, nuint index, byte* text, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_reloader_new(byte[] path, out ulong program, out ulong reloader);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_reloader_poll(ulong reloader, out ulong program);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_reloader_free(ulong reloader);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_serve_editor(ulong world, byte[] name, out uint attached);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_stop_serving_editor(ulong world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_file_kind(byte[] name, byte* bytes, nuint size, out FileKind kind);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_new(out ulong worlds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_insert(ulong worlds, byte[] name, ulong world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_digest(ulong worlds, out ulong digest);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_save(ulong worlds, out ulong save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_restore(ulong worlds, byte* bytes, nuint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_free(ulong worlds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_spawn(
            ulong worlds, ulong world, ulong id, AgSpawn* spawn, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_spawn_from(
            ulong worlds, ulong world, ulong cast, byte[] name, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_spawn_thing(
            ulong worlds, ulong id, IntPtr* tags, nuint tagCount, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_locate(ulong worlds, ulong id, out ulong world, out Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_despawn(ulong worlds, Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_forget(ulong worlds, ulong* ids, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_set_tag(ulong worlds, Subject subject, byte[] tag, uint has);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_set_archetype(ulong worlds, Subject who, byte[]? archetype);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_set_name(ulong worlds, Subject subject, byte[] name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_bind(ulong worlds, byte[] name, Subject subject);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_set_nearness(ulong worlds, Subject who, Subject subject, float nearness);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_set_neighbors(ulong worlds, Subject who, Neighbor* items, nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_share_all(ulong worlds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_send(ulong worlds, AgEvent* fields, ulong note, out nuint refusals);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_allows(ulong worlds, AgEvent* fields, out nuint refusals);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_step(ulong worlds, uint ticks, out nuint refusals);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_advance(ulong worlds, double seconds, out nuint refusals);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_skip(ulong worlds, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status ag_worlds_refusal(
            ulong worlds, nuint index, out AgRefusal refusal, byte* text, nuint capacity, out nuint length);
    }
}
