// The steps that make one module of several.
#ifndef CLCSPV_JOINING_H
#define CLCSPV_JOINING_H

#include "spirv/editor.h"

// prepare.c: gives the modules one version and tight bounds, and leaves one definition of each symbol that may be
// repeated.
void prepare_for_joining(struct editor *modules, size_t count);

// concatenate.c

// Whether every id in the module can be found, and so renumbered.
bool can_renumber(struct context *c, const struct module *m);
// One module with all that these hold. Its types are repeated, and its imports not resolved.
struct words concatenate(struct context *c, const struct module *const *modules, size_t count);

// The rest work on a joined module, in this order, each on the output of the last.

// repeats.c
void merge_equal_globals(struct editor *e);
// imports.c. Returns false if an import does not fit its export. Exports stay only in a library.
bool resolve_imports(struct editor *e, bool is_library);
void merge_imports(struct editor *e);
// repeats.c
void merge_linked_builtins(struct editor *e);
// private_names.c
void separate_private_names(struct editor *e);
// interfaces.c
void complete_interfaces(struct editor *e);
// imports.c
void put_declarations_first(struct editor *e);

// forwarding.c: makes an imported function a private one that casts its pointers and calls the export. Returns false
// if their types differ in more than what the pointers point to.
bool forward_import(struct editor *e, uint32_t import_id, uint32_t export_id);

// replace.c, for the steps above.

// The ids that an instruction may use in a way that cannot be changed.
struct id_map find_pinned_ids(struct editor *e);
// Removes each id in the map, with its annotations and a function with its body, and has its users use the value.
void replace_ids(struct editor *e, const struct id_map *replacements);

#endif
