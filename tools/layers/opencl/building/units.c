#include "layers/opencl/building/units.h"

enum { PARTS = 4 };

// The unit's text, options, headers and object follow the record, each with a zero byte.
struct record {
    uint32_t kind, flags;
    char stamp[STAMP_SIZE];
    uint64_t sizes[PARTS];
};

bool add_unit(struct bytes *units, const struct unit *unit)
{
    const struct bytes parts[PARTS] = {unit->text, unit->options, unit->headers, unit->object};
    struct record record = {unit->kind, .flags = unit->flags};
    memcpy(record.stamp, session()->stamp, STAMP_SIZE);
    for (size_t i = 0; i < PARTS; i++)
        record.sizes[i] = parts[i].size;
    bool added = append_bytes(units, &record, sizeof record);
    for (size_t i = 0; i < PARTS; i++)
        added = added && append_bytes(units, parts[i].data, parts[i].size) && append_bytes(units, "", 1);
    return added;
}

static bool has_whole_headers(struct bytes headers)
{
    size_t strings = 0;
    for (size_t i = 0; i < headers.size; i++)
        strings += !headers.data[i];
    return !headers.size || (strings % 2 == 0 && !headers.data[headers.size - 1]);
}

bool take_unit(struct bytes *rest, struct unit *unit)
{
    struct record record;
    if (rest->size < sizeof record)
        return false;
    memcpy(&record, rest->data, sizeof record);
    struct bytes parts[PARTS];
    size_t used = sizeof record;
    for (size_t i = 0; i < PARTS; i++) {
        if (record.sizes[i] >= rest->size - used || rest->data[used + record.sizes[i]])
            return false;
        parts[i] = (struct bytes){rest->data + used, (size_t)record.sizes[i]};
        used += parts[i].size + 1;
    }
    if (record.kind > UNIT_FOREIGN || !has_whole_headers(parts[2]))
        return false;
    bool is_current = memcmp(record.stamp, session()->stamp, STAMP_SIZE) == 0;
    *unit = (struct unit){record.kind, parts[0], parts[1], parts[2], parts[3], record.flags, is_current};
    *rest = (struct bytes){rest->data + used, rest->size - used};
    return true;
}

bool is_one_text(struct bytes units)
{
    struct unit unit;
    return take_unit(&units, &unit) && !units.size && unit.kind == UNIT_SOURCE && !unit.object.size &&
           !unit.headers.size;
}
