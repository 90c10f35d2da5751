# Rusticl 22.3 keeps compiled kernels, with their builtins, under a key that says nothing of the library. No file that
# a package owns can change that key, so each user's cache is emptied. Mesa fills it again as programs run.
#
# The removal runs as the folder's owner, so that a user's symbolic link cannot lead it anywhere new.
forget_kernels_in() {
    owner=$(stat -c %u:%g "$1" 2>/dev/null) || return 0
    timeout 300 setpriv --reuid "${owner%:*}" --regid "${owner#*:}" --clear-groups \
        rm -rf -- "$1/mesa_shader_cache" "$1/mesa_shader_cache_db" "$1/mesa_shader_cache_sf" 2>/dev/null || true
}

forget_kernels() {
    getent passwd | cut -d: -f6 | grep '^/' | sort -u | while read -r home; do
        [ ! -d "$home/.cache" ] || forget_kernels_in "$home/.cache"
    done
    for folder in "${XDG_CACHE_HOME:-}" "${MESA_SHADER_CACHE_DIR:-}"; do
        [ ! -d "$folder" ] || forget_kernels_in "$folder"
    done
}
