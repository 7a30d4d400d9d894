// One time step of particles in the unit box, kept as an array of structs.
typedef struct {
  float x, y, z;
} Vector;

typedef struct {
  Vector position, velocity;
  float drag, age;
} Particle;

void advance(float *position, float *velocity, float dt) {
  *position += *velocity * dt;
  if (*position < 0.0f || *position > 1.0f) {
    *position = clamp(*position, 0.0f, 1.0f);
    *velocity *= -0.8f;
  }
}

kernel void particles(global Particle *next, global const Particle *now, float dt, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  Particle p = now[i];
  Vector v = p.velocity;
  float kept = 1.0f / (1.0f + p.drag * dt * sqrt(v.x * v.x + v.y * v.y + v.z * v.z));
  p.velocity.x = v.x * kept;
  p.velocity.y = v.y * kept - 9.81f * dt;
  p.velocity.z = v.z * kept;
  advance(&p.position.x, &p.velocity.x, dt);
  advance(&p.position.y, &p.velocity.y, dt);
  advance(&p.position.z, &p.velocity.z, dt);
  p.age += dt;
  next[i] = p;
}
