// run: float 256 groups
// Steps particles through attractors, a vortex and drag, and bounces them off the floor.
#version 450

layout(local_size_x = 64) in;

struct Particle {
    vec4 positionAge;
    vec4 velocityMass;
};

const int ATTRACTORS = 4, SUBSTEPS = 12;
const float DT = 1.0 / 120.0;
const vec3 UP = vec3(0.0, 1.0, 0.0);

layout(std430, binding = 0) writeonly buffer After { Particle after[]; };
layout(std430, binding = 1) readonly buffer Before { vec4 attractors[ATTRACTORS]; Particle before[]; };

vec3 force(vec3 position, vec3 velocity)
{
    vec3 sum = 0.8 * cross(UP, position - 0.5) - 0.3 * length(velocity) * velocity;
    for (int i = 0; i < ATTRACTORS; i++) {
        vec3 towards = attractors[i].xyz - position;
        float nearness = inversesqrt(dot(towards, towards) + 0.01);
        sum += attractors[i].w * nearness * nearness * nearness * towards;
    }
    return sum;
}

void main()
{
    Particle p = before[gl_GlobalInvocationID.x];
    vec3 position = p.positionAge.xyz, velocity = 4.0 * p.velocityMass.xyz - 2.0;
    float mass = 0.5 + p.velocityMass.w;
    for (int i = 0; i < SUBSTEPS; i++) {
        velocity += DT * (force(position, velocity) / mass - 9.81 * UP);
        position += DT * velocity;
        if (position.y < 0.0) {
            position.y = -position.y;
            velocity = 0.7 * reflect(velocity, UP);
        }
    }
    float age = fract(p.positionAge.w + DT * float(SUBSTEPS));
    after[gl_GlobalInvocationID.x] = Particle(vec4(position, age), vec4(velocity, mass * exp(-0.5 * age)));
}
