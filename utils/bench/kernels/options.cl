// European calls and puts, by Black and Scholes' formula.
// run: float 131072
float normal_cdf(float x)
{
    return 0.5f + 0.5f * erf(x * M_SQRT1_2_F);
}

kernel void options(global float *prices, global const float *in)
{
    size_t i = get_global_id(0), n = get_global_size(0);
    float spot = 10.0f + 90.0f * in[i], strike = 10.0f + 90.0f * in[n + i], years = 0.25f + 5.0f * in[2 * n + i];
    float rate = 0.03f, volatility = 0.3f, spread = volatility * sqrt(years);
    float d1 = (log(spot / strike) + (rate + 0.5f * volatility * volatility) * years) / spread;
    float discounted = strike * exp(-rate * years);
    float call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
    prices[i] = call;
    prices[n + i] = call - spot + discounted;
}
