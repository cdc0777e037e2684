// A corner of the mesh that all patches of terrain share: its share of the way
// across and down, and for a skirt 1 to 4: west, east, north or south.
layout(location = 0) in vec3 aCorner;

uniform vec4 uLand[8]; // a batch.TerrainPatch
uniform sampler2D uDepths; // heights in metres, with a border of one
uniform vec4 uFog;

out vec4 vAt; // in the imagery, and in the normals
out vec4 vGrain; // where in the grain; the place in the ramp of colours; how much shows through the fog
out vec2 vInTile;

void main() {
	vec2 at = clamp(aCorner.xy, uLand[1].xy, uLand[1].zw);
	vInTile = uLand[2].xy + at * uLand[2].z;
	float side = uLand[2].w, height = textureLod(uDepths, (vInTile * side + 1.0) / (side + 2.0), 0.0).r;
	float ramp = (height - uLand[7].x) * uLand[7].y;
	if (aCorner.z > 0.0) height = min(height, uLand[5][int(aCorner.z) - 1]) - uLand[6].w;

	vec3 p = vec3(uLand[0].xy + vec2(at.x, -at.y) * uLand[0].z, (height - uLand[0].w) * uLand[3].w);
	place(p);
	vAt = vec4(uLand[3].xy + at * uLand[3].z, uLand[4].xy + at * uLand[4].z);
	vGrain = vec4(uLand[6].xy + at * uLand[6].z, ramp, exp(-3.0 * dot(p, p) * uFog.a * uFog.a));
}
