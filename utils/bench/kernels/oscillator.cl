// A bank of damped, saturating oscillators, whose envelopes die away through the subnormals.
// run: float 4096
kernel void oscillator(global float *out, global const float *in)
{
    size_t i = get_global_id(0);
    float phase = 6.0f * in[2 * i], rate = 0.1f + in[2 * i + 1], envelope = 1.0f, sum = 0.0f, peak = 0.0f;
    for (int t = 0; t < 48; t++) {
        float sample = tanh(2.0f * sin(phase + rate * t)) * envelope;
        peak = fmax(peak, fabs(sample));
        sum += sample;
        envelope *= 0.13f + 0.01f * rate;
    }
    out[2 * i] = sum / peak;
    out[2 * i + 1] = envelope;
}
