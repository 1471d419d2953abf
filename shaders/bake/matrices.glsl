// Exact matrix arithmetic. Every sum runs from its first term to its last. products.hpp says which
// `*` becomes salt_multiply, and which `*=` salt_multiplyBy.

#define SALT_NATIVE(A, B, RESULT) RESULT salt_multiply(A a, B b) { return a * b; }
#define SALT_IN_PLACE(A, B) A salt_multiplyBy(inout A a, B b) { a = salt_multiply(a, b); return a; }
#define SALT_SCALED(A, S) SALT_NATIVE(A, S, A) SALT_NATIVE(S, A, A) SALT_IN_PLACE(A, S)
#define SALT_SQUARED(A) SALT_NATIVE(A, A, A) SALT_IN_PLACE(A, A)
#define SALT_NO_MATRIX(S, V)                                                                \
    SALT_SQUARED(S) SALT_SQUARED(V##2) SALT_SQUARED(V##3) SALT_SQUARED(V##4)                \
    SALT_SCALED(V##2, S) SALT_SCALED(V##3, S) SALT_SCALED(V##4, S)

SALT_NO_MATRIX(float, vec)
SALT_NO_MATRIX(int, ivec)
SALT_NO_MATRIX(uint, uvec)

#define SALT_SUM2 m[0] * v.x + m[1] * v.y
#define SALT_SUM3 SALT_SUM2 + m[2] * v.z
#define SALT_SUM4 SALT_SUM3 + m[3] * v.w
#define SALT_COLUMNS2(f) f(a, b[0]), f(a, b[1])
#define SALT_COLUMNS3(f) SALT_COLUMNS2(f), f(a, b[2])
#define SALT_COLUMNS4(f) SALT_COLUMNS3(f), f(a, b[3])

// A matrix of C columns and R rows, times one of N columns.
#define SALT_PRODUCT(C, R, N)                                                               \
    mat##N##x##R salt_multiply(mat##C##x##R a, mat##N##x##C b) {                            \
        return mat##N##x##R(SALT_COLUMNS##N(salt_multiply));                                \
    }

#define SALT_SHAPE(C, R)                                                                    \
    SALT_SCALED(mat##C##x##R, float)                                                        \
    vec##R salt_multiply(mat##C##x##R m, vec##C v) { return SALT_SUM##C; }                  \
    vec##C salt_multiply(vec##R a, mat##C##x##R b) { return vec##C(SALT_COLUMNS##C(salt_dot)); } \
    SALT_PRODUCT(C, R, 2) SALT_PRODUCT(C, R, 3) SALT_PRODUCT(C, R, 4)                       \
    SALT_IN_PLACE(mat##C##x##R, mat##C)

#define SALT_SHAPES(C)                                                                      \
    SALT_SHAPE(C, 2) SALT_SHAPE(C, 3) SALT_SHAPE(C, 4) SALT_IN_PLACE(vec##C, mat##C)

SALT_SHAPES(2)
SALT_SHAPES(3)
SALT_SHAPES(4)

float salt_determinant(mat2 m) { return m[0].x * m[1].y - m[1].x * m[0].y; }
float salt_determinant(mat3 m) { return salt_dot(m[0], salt_cross(m[1], m[2])); }

// What a 4 x 4 matrix's cofactors are made of: the Pluecker coordinates of two of its columns.
void salt_lineThrough(vec4 a, vec4 b, out vec3 moment, out vec3 direction) {
    moment = salt_cross(a.xyz, b.xyz);
    direction = a.xyz * b.w - b.xyz * a.w;
}

float salt_determinant(mat4 m) {
    vec3 s, t, u, v;
    salt_lineThrough(m[0], m[1], s, u);
    salt_lineThrough(m[2], m[3], t, v);
    return salt_dot(s, v) + salt_dot(t, u);
}

mat2 salt_inverse(mat2 m) {
    float size = salt_determinant(m);
    return mat2(vec2(m[1].y, -m[0].y) / size, vec2(-m[1].x, m[0].x) / size);
}

mat3 salt_inverse(mat3 m) {
    float size = salt_determinant(m);
    return transpose(mat3(salt_cross(m[1], m[2]) / size, salt_cross(m[2], m[0]) / size,
                          salt_cross(m[0], m[1]) / size));
}

vec4 salt_cofactors(vec4 column, vec3 moment, vec3 direction) {
    return vec4(salt_cross(column.xyz, direction) + moment * column.w,
                -salt_dot(column.xyz, moment));
}

mat4 salt_inverse(mat4 m) {
    vec3 s, t, u, v;
    salt_lineThrough(m[0], m[1], s, u);
    salt_lineThrough(m[2], m[3], t, v);
    float size = salt_dot(s, v) + salt_dot(t, u);
    return transpose(mat4(salt_cofactors(m[1], t, v) / size, -salt_cofactors(m[0], t, v) / size,
                          salt_cofactors(m[3], s, u) / size, -salt_cofactors(m[2], s, u) / size));
}
