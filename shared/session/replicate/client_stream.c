#include "shared/session/replicate/client_stream.h"

#include <string.h>

ng_client_stream ng_client_stream_open(ng_stream_source *source, ng_welcome welcome)
{
    ng_client_stream stream = {source, welcome.player,
                               .baseline_offset = NG_WELCOME_SIZE + source->level->count, .has_level = true};
    ng_welcome_write(welcome, NG_RESERVE(stream.prefix, NG_WELCOME_SIZE));
    stream.prefix.count = NG_WELCOME_SIZE;
    stream.baseline =
        ng_baseline_share(&source->newest_baseline, source->world, ng_event_log_end(&source->log));
    return stream;
}

void ng_client_stream_close(ng_client_stream *stream)
{
    ng_baseline_release(&stream->source->newest_baseline, stream->baseline);
    ng_free(stream->history.bytes.items);
    ng_free(stream->prefix.items);
}

void ng_client_stream_end_level(ng_client_stream *stream, uint64_t acknowledged)
{
    const ng_byte_range lacked = {acknowledged, ng_client_stream_end(stream)};
    ng_client_stream next = {stream->source, stream->player, .prefix_offset = acknowledged};
    next.prefix.count = (size_t)(lacked.end - lacked.start);
    ng_client_stream_read(stream, lacked, NG_RESERVE(next.prefix, next.prefix.count));
    ng_client_stream_close(stream);
    *stream = next;
}

void ng_client_stream_begin_level(ng_client_stream *stream, const ng_bytes *reload_event)
{
    ng_stream_source *source = stream->source;
    ng_bytes_append(&stream->prefix, reload_event->items, reload_event->count);
    stream->baseline_offset = stream->prefix_offset + stream->prefix.count;
    stream->baseline =
        ng_baseline_share(&source->newest_baseline, source->world, ng_event_log_end(&source->log));
}

bool ng_client_stream_prepare(ng_client_stream *stream, size_t *history_budget)
{
    if (stream->is_ready || !stream->baseline->is_whole)
        return stream->is_ready;
    const ng_stream_source *source = stream->source;
    stream->baseline_size = stream->baseline->bytes.count;
    stream->log_start = stream->baseline->log_start;
    stream->is_ready =
        ng_history_download_advance(&stream->history, source->world, stream->player, &source->log.bytes,
                                    ng_event_log_end(&source->log), history_budget);
    stream->history_size = stream->history.bytes.count;
    return stream->is_ready;
}

static uint64_t log_offset(const ng_client_stream *stream)
{
    return stream->baseline_offset + stream->baseline_size;
}

static uint64_t history_offset(const ng_client_stream *stream)
{
    return log_offset(stream) + stream->history.log_start - stream->log_start;
}

/// Where the log goes on after the history.
static uint64_t history_end(const ng_client_stream *stream)
{
    return history_offset(stream) + stream->history_size;
}

uint64_t ng_client_stream_end(const ng_client_stream *stream)
{
    return history_end(stream) + ng_event_log_end(&stream->source->log) - stream->history.log_end;
}

/// Copies whatever `range` covers of a part that starts at `offset` in the stream.
static void copy_part(uint8_t *out, ng_byte_range range, uint64_t offset, const uint8_t *part, size_t size)
{
    const uint64_t start = range.start > offset ? range.start : offset;
    const uint64_t end = range.end < offset + size ? range.end : offset + size;
    if (start < end)
        memcpy(out + (start - range.start), part + (start - offset), (size_t)(end - start));
}

/// The same for a part of the log, as far as that is still kept.
static void copy_log(uint8_t *out, ng_byte_range range, uint64_t offset, const ng_event_log *log,
                     ng_byte_range part)
{
    const uint64_t first = log->start > part.start ? log->start : part.start;
    if (first < part.end)
        copy_part(out, range, offset + first - part.start, log->bytes.items + (first - log->start),
                  (size_t)(part.end - first));
}

ng_segment ng_client_stream_read(const ng_client_stream *stream, ng_byte_range range, uint8_t *out)
{
    const ng_bytes *level = stream->source->level;
    const ng_event_log *log = &stream->source->log;
    const ng_history_download *history = &stream->history;
    copy_part(out, range, stream->prefix_offset, stream->prefix.items, stream->prefix.count);
    if (stream->has_level)
        copy_part(out, range, NG_WELCOME_SIZE, level->items, level->count);
    if (stream->baseline != NULL)
        copy_part(out, range, stream->baseline_offset, stream->baseline->bytes.items, stream->baseline_size);
    copy_log(out, range, log_offset(stream), log, (ng_byte_range){stream->log_start, history->log_start});
    copy_part(out, range, history_offset(stream), history->bytes.items, history->bytes.count);
    copy_log(out, range, history_end(stream), log, (ng_byte_range){history->log_end, ng_event_log_end(log)});
    return (ng_segment){range.start, (uint32_t)(range.end - range.start), out};
}

void ng_client_stream_release(ng_client_stream *stream, uint64_t acknowledged)
{
    if (acknowledged >= stream->baseline_offset) {
        ng_free(stream->prefix.items);
        stream->prefix = (ng_bytes){0};
    }
    if (acknowledged >= log_offset(stream)) {
        ng_baseline_release(&stream->source->newest_baseline, stream->baseline);
        stream->baseline = NULL;
    }
    if (acknowledged >= history_end(stream)) {
        ng_free(stream->history.bytes.items);
        stream->history.bytes = (ng_bytes){0};
    }
}

uint64_t ng_client_stream_lag(const ng_client_stream *stream, uint64_t acknowledged)
{
    if (!stream->history.has_begun)
        return 0;
    const bool is_past_history = acknowledged >= history_offset(stream);
    const uint64_t offset = is_past_history ? history_end(stream) : log_offset(stream);
    const uint64_t start = is_past_history ? stream->history.log_end : stream->log_start;
    return ng_event_log_end(&stream->source->log) - start -
           (acknowledged > offset ? acknowledged - offset : 0);
}
