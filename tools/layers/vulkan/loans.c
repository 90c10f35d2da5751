#include "layers/vulkan/loans.h"

#include <stdlib.h>

struct loan *borrow(struct loans *loans, size_t size)
{
    struct loan *loan = calloc(1, sizeof *loan + size);
    if (!loan) {
        loans->result = VK_ERROR_OUT_OF_HOST_MEMORY;
        return NULL;
    }
    loan->next = loans->first;
    return loans->first = loan;
}

void *borrow_copy(struct loans *loans, const void *data, size_t size)
{
    struct loan *loan = borrow(loans, size);
    return loan && size ? memcpy(loan->memory, data, size) : NULL;
}

void give_back(const struct loans *loans)
{
    for (struct loan *loan = loans->first, *next = NULL; loan; loan = next) {
        next = loan->next;
        if (loan->module)
            loans->device->DestroyShaderModule(loans->device->handle, loan->module, NULL);
        free(loan);
    }
}
