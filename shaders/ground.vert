// A corner of the mesh that all patches of terrain share: its share of the way
// across and down, and 1 for the foot of a skirt.
layout(location = 0) in vec3 aCorner;

uniform vec4 uLand[11];      // a batch.TerrainPatch
uniform sampler2D uVertices; // a row of terrain.Vertex for each patch
uniform vec4 uFog;

out vec4 vAt;    // in the imagery, and in the normals
out vec4 vGrain; // where in the grain; the height in metres; how much shows through the fog
out vec3 vPatch; // the share of the way across and down, and the morph

void main() {
	vec2 cell = aCorner.xy * uLand[10].x;
	vec2 vertex = texelFetch(uVertices, ivec2(cell.y * (uLand[10].x + 1.0) + cell.x + 0.5, uLand[10].y), 0).rg;
	vec2 at = clamp(aCorner.xy, uLand[1].xy, uLand[1].zw);
	vec3 p = vec3(uLand[0].xy + vec2(at.x, -at.y) * uLand[0].z, (vertex.x - uLand[0].w - aCorner.z * uLand[6].w) * uLand[3].w);
	place(p);
	vAt = vec4(uLand[3].xy + at * uLand[3].z, uLand[4].xy + at * uLand[4].z);
	vGrain = vec4(uLand[6].xy + at * uLand[6].z, vertex.x, exp(-3.0 * dot(p, p) * uFog.a * uFog.a));
	vPatch = vec3(at, vertex.y);
}
