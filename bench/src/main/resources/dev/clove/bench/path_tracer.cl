// A path tracer: spheres, boxes and triangles on a chequered floor, under a sky and one round lamp.
#define EPSILON 1e-3f
#define FAR 1e20f
#define COUNT(array) ((int)(sizeof(array) / sizeof(array[0])))

enum { MATTE, CHEQUERED, METAL, GLASS, LAMP };

typedef struct {
  float3 origin, direction;
} Ray;

typedef struct {
  float3 colour;
  int kind;
  float roughness, refraction;
} Material;

typedef struct {
  float3 centre;
  float radius;
  int material;
} Sphere;

typedef struct {
  float3 low, high;
  int material;
} Box;

typedef struct {
  float3 a, b, c;
  int material;
} Triangle;

typedef struct {
  float3 normal;
  float t;
  int material;
} Hit;

constant Material materials[] = {
    {(float3)(0.80f, 0.80f, 0.80f), CHEQUERED, 0.0f, 1.0f},
    {(float3)(14.0f, 12.0f, 10.0f), LAMP, 0.0f, 1.0f},
    {(float3)(0.75f, 0.20f, 0.15f), MATTE, 0.0f, 1.0f},
    {(float3)(0.15f, 0.35f, 0.75f), MATTE, 0.0f, 1.0f},
    {(float3)(0.95f, 0.95f, 0.95f), METAL, 0.0f, 1.0f},
    {(float3)(0.90f, 0.70f, 0.30f), METAL, 0.25f, 1.0f},
    {(float3)(0.98f, 1.00f, 0.98f), GLASS, 0.0f, 1.5f},
    {(float3)(0.25f, 0.65f, 0.30f), MATTE, 0.0f, 1.0f},
};

// The first sphere is the lamp.
constant Sphere spheres[] = {
    {(float3)(-3.0f, 6.0f, 2.0f), 1.0f, 1},
    {(float3)(0.0f, 1.0f, 0.0f), 1.0f, 6},
    {(float3)(-2.2f, 1.0f, -1.0f), 1.0f, 2},
    {(float3)(2.2f, 1.0f, -1.0f), 1.0f, 4},
    {(float3)(1.1f, 0.4f, 1.6f), 0.4f, 5},
    {(float3)(-1.3f, 0.3f, 1.8f), 0.3f, 3},
};

constant Box boxes[] = {
    {(float3)(-4.0f, 0.0f, -3.5f), (float3)(4.0f, 2.5f, -3.2f), 3},
    {(float3)(2.2f, 0.0f, 0.8f), (float3)(3.0f, 0.8f, 1.6f), 7},
};

constant Triangle triangles[] = {
    {(float3)(-3.2f, 0.0f, 1.8f), (float3)(-2.0f, 0.0f, 1.6f), (float3)(-2.7f, 1.2f, 1.3f), 5},
    {(float3)(-2.0f, 0.0f, 1.6f), (float3)(-2.8f, 0.0f, 0.6f), (float3)(-2.7f, 1.2f, 1.3f), 5},
    {(float3)(-2.8f, 0.0f, 0.6f), (float3)(-3.2f, 0.0f, 1.8f), (float3)(-2.7f, 1.2f, 1.3f), 5},
};

// Random numbers

uint scramble(uint x) {
  x = (x ^ (x >> 16)) * 0x85ebca6bu;
  x = (x ^ (x >> 13)) * 0xc2b2ae35u;
  return x ^ (x >> 16);
}

float random_unit(uint *state) {
  *state = *state * 1664525u + 1013904223u;
  return (scramble(*state) >> 8) * (1.0f / 16777216.0f);
}

float2 random_in_disc(uint *state) {
  float radius = sqrt(random_unit(state));
  float angle = 2.0f * M_PI_F * random_unit(state);
  return radius * (float2)(cos(angle), sin(angle));
}

float3 random_in_ball(uint *state) {
  float3 point;
  do {
    point.x = 2.0f * random_unit(state) - 1.0f;
    point.y = 2.0f * random_unit(state) - 1.0f;
    point.z = 2.0f * random_unit(state) - 1.0f;
  } while (dot(point, point) > 1.0f);
  return point;
}

// Turns a direction about the z axis into one about the given axis.
float3 about(float3 axis, float3 direction) {
  float3 helper = fabs(axis.x) > 0.5f ? (float3)(0.0f, 1.0f, 0.0f) : (float3)(1.0f, 0.0f, 0.0f);
  float3 u = normalize(cross(helper, axis));
  float3 v = cross(axis, u);
  return direction.x * u + direction.y * v + direction.z * axis;
}

// Geometry. Each function replaces the hit if it finds a nearer one.

void hit_floor(const Ray *ray, Hit *hit) {
  if (ray->direction.y >= 0.0f) return;
  float t = -ray->origin.y / ray->direction.y;
  if (t > EPSILON && t < hit->t) {
    hit->t = t;
    hit->normal = (float3)(0.0f, 1.0f, 0.0f);
    hit->material = 0;
  }
}

void hit_sphere(const Ray *ray, constant Sphere *sphere, Hit *hit) {
  float3 offset = ray->origin - sphere->centre;
  float b = dot(offset, ray->direction);
  float discriminant = b * b - dot(offset, offset) + sphere->radius * sphere->radius;
  if (discriminant < 0.0f) return;
  float root = sqrt(discriminant);
  float t = -b - root;
  if (t < EPSILON) t = -b + root;
  if (t > EPSILON && t < hit->t) {
    hit->t = t;
    hit->normal = (offset + t * ray->direction) / sphere->radius;
    hit->material = sphere->material;
  }
}

void hit_box(const Ray *ray, constant Box *box, Hit *hit) {
  float3 inverse = 1.0f / ray->direction;
  float3 to_low = (box->low - ray->origin) * inverse;
  float3 to_high = (box->high - ray->origin) * inverse;
  float3 entries = fmin(to_low, to_high), exits = fmax(to_low, to_high);
  float t = fmax(entries.x, fmax(entries.y, entries.z));
  if (t > fmin(exits.x, fmin(exits.y, exits.z)) || t < EPSILON || t >= hit->t) return;
  hit->t = t;
  hit->material = box->material;
  if (t == entries.x) {
    hit->normal = (float3)(-sign(ray->direction.x), 0.0f, 0.0f);
  } else if (t == entries.y) {
    hit->normal = (float3)(0.0f, -sign(ray->direction.y), 0.0f);
  } else {
    hit->normal = (float3)(0.0f, 0.0f, -sign(ray->direction.z));
  }
}

void hit_triangle(const Ray *ray, constant Triangle *triangle, Hit *hit) {
  float3 ab = triangle->b - triangle->a, ac = triangle->c - triangle->a;
  float3 p = cross(ray->direction, ac);
  float determinant = dot(ab, p);
  if (fabs(determinant) < 1e-7f) return;
  float inverse = 1.0f / determinant;
  float3 offset = ray->origin - triangle->a;
  float u = dot(offset, p) * inverse;
  if (u < 0.0f || u > 1.0f) return;
  float3 q = cross(offset, ab);
  float v = dot(ray->direction, q) * inverse;
  if (v < 0.0f || u + v > 1.0f) return;
  float t = dot(ac, q) * inverse;
  if (t > EPSILON && t < hit->t) {
    hit->t = t;
    hit->normal = normalize(cross(ab, ac));
    hit->material = triangle->material;
  }
}

bool hit_scene(const Ray *ray, Hit *hit) {
  hit->t = FAR;
  hit->normal = (float3)(0.0f);
  hit->material = -1;
  hit_floor(ray, hit);
  for (int i = 0; i < COUNT(spheres); i++) hit_sphere(ray, &spheres[i], hit);
  for (int i = 0; i < COUNT(boxes); i++) hit_box(ray, &boxes[i], hit);
  for (int i = 0; i < COUNT(triangles); i++) hit_triangle(ray, &triangles[i], hit);
  return hit->material >= 0;
}

// Light

float3 sky(float3 direction) {
  float height = smoothstep(-0.1f, 0.7f, direction.y);
  return mix((float3)(0.50f, 0.45f, 0.40f), (float3)(0.15f, 0.25f, 0.50f), height);
}

float3 colour_at(constant Material *material, float3 point) {
  if (material->kind == CHEQUERED) {
    int square = (int)floor(point.x) + (int)floor(point.z);
    if (square & 1) return 0.3f * material->colour;
  }
  return material->colour;
}

// What a white matte surface sends on of the lamp's light, from one ray into the lamp's cone.
float3 lamplight(float3 point, float3 normal, uint *state) {
  float3 to_lamp = spheres[0].centre - point;
  float share = spheres[0].radius * spheres[0].radius / dot(to_lamp, to_lamp);
  float widest = sqrt(fmax(0.0f, 1.0f - share));
  float cosine = mix(widest, 1.0f, random_unit(state));
  float sine = sqrt(fmax(0.0f, 1.0f - cosine * cosine));
  float angle = 2.0f * M_PI_F * random_unit(state);
  Ray ray;
  ray.origin = point;
  ray.direction = about(normalize(to_lamp), (float3)(sine * cos(angle), sine * sin(angle), cosine));
  float facing = dot(ray.direction, normal);
  Hit hit;
  if (facing <= 0.0f || !hit_scene(&ray, &hit) || hit.material != spheres[0].material) {
    return (float3)(0.0f);
  }
  return materials[hit.material].colour * facing * 2.0f * (1.0f - widest);
}

float3 mirrored(float3 direction, float3 normal) {
  return direction - 2.0f * dot(direction, normal) * normal;
}

// The way on at a face of glass. The normal faces the ray, and ratio is that of the two indices.
float3 through_glass(float3 direction, float3 normal, float ratio, uint *state) {
  float cosine = fmin(-dot(direction, normal), 1.0f);
  float remainder = 1.0f - ratio * ratio * (1.0f - cosine * cosine);
  float head_on = (1.0f - ratio) / (1.0f + ratio);
  head_on *= head_on;
  float reflectance = head_on + (1.0f - head_on) * pown(1.0f - cosine, 5);
  if (remainder < 0.0f || random_unit(state) < reflectance) return mirrored(direction, normal);
  return ratio * direction + (ratio * cosine - sqrt(remainder)) * normal;
}

float3 radiance(Ray ray, int bounces, uint *state) {
  float3 sum = (float3)(0.0f), weight = (float3)(1.0f);
  bool sees_lamp = true;
  for (int bounce = 0; bounce < bounces; bounce++) {
    Hit hit;
    if (!hit_scene(&ray, &hit)) {
      sum += weight * sky(ray.direction);
      break;
    }
    constant Material *material = &materials[hit.material];
    if (material->kind == LAMP) {
      if (sees_lamp) sum += weight * material->colour;
      break;
    }
    float3 point = ray.origin + hit.t * ray.direction;
    bool outside = dot(ray.direction, hit.normal) < 0.0f;
    float3 normal = outside ? hit.normal : -hit.normal;
    weight *= colour_at(material, point);
    float3 onward;
    switch (material->kind) {
      case METAL:
        onward = mirrored(ray.direction, normal) + material->roughness * random_in_ball(state);
        if (dot(onward, normal) <= 0.0f) return sum;
        sees_lamp = true;
        break;
      case GLASS:
        onward = through_glass(ray.direction, normal,
                               outside ? 1.0f / material->refraction : material->refraction, state);
        sees_lamp = true;
        break;
      default: {
        sum += weight * lamplight(point + EPSILON * normal, normal, state);
        float2 disc = random_in_disc(state);
        onward = about(normal, (float3)(disc, sqrt(fmax(0.0f, 1.0f - dot(disc, disc)))));
        sees_lamp = false;
      }
    }
    ray.direction = normalize(onward);
    ray.origin = point + EPSILON * ray.direction;
    if (bounce >= 2) {
      float survival = fmin(0.95f, fmax(weight.x, fmax(weight.y, weight.z)));
      if (random_unit(state) >= survival) break;
      weight /= survival;
    }
  }
  return sum;
}

// The camera

Ray through_lens(float2 film, uint *state) {
  float3 eye = (float3)(0.5f, 2.2f, 7.0f), target = (float3)(0.0f, 0.8f, 0.0f);
  float3 forward = normalize(target - eye);
  float3 right = normalize(cross(forward, (float3)(0.0f, 1.0f, 0.0f)));
  float3 up = cross(right, forward);
  float3 focus = eye + distance(eye, target) * (forward + film.x * right + film.y * up);
  float2 lens = 0.04f * random_in_disc(state);
  Ray ray;
  ray.origin = eye + lens.x * right + lens.y * up;
  ray.direction = normalize(focus - ray.origin);
  return ray;
}

float encoded(float light) {
  float toned = light / (1.0f + light);
  return toned <= 0.0031308f ? 12.92f * toned : 1.055f * pow(toned, 1.0f / 2.4f) - 0.055f;
}

kernel void path_tracer(global float4 *out, int width, int height, int samples, int bounces) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  uint state = scramble(y * width + x + 1);
  float3 sum = (float3)(0.0f);
  for (int sample = 0; sample < samples; sample++) {
    float2 film;
    film.x = (x + random_unit(&state) - 0.5f * width) / width;
    film.y = (0.5f * height - y - random_unit(&state)) / width;
    sum += radiance(through_lens(film, &state), bounces, &state);
  }
  sum /= (float)samples;
  out[y * width + x] = (float4)(encoded(sum.x), encoded(sum.y), encoded(sum.z), 1.0f);
}
