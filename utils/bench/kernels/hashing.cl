// A counter-based generator with multiplications and rotations, and statistics of its bits.
// run: uint 65536
kernel void hashing(global uint *out, global const uint *seeds)
{
    uint a = seeds[get_global_id(0)], b = get_global_id(0), key = 0x2545f491u, score = 0;
    for (int round = 0; round < 12; round++) {
        uint high = mul_hi(a, 0xd1342543u), low = a * 0xd1342543u;
        a = rotate(high ^ b ^ key, 13u);
        b = bitselect(low, low + high, key);
        key += 0x9e3779b9u;
        score += (abs_diff(a, b) >> 27) + min(clz(b), 8u);
    }
    out[get_global_id(0)] = a ^ b ^ score;
}
