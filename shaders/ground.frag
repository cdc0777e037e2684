// Terrain, from its imagery with PICTURED, and otherwise coloured by height and
// slope. Without LIT it takes the sun and the fog here, as light.frag would give them.
in vec4 vAt, vGrain;
in vec2 vInTile;

uniform vec4 uLand[8];
uniform sampler2D uPicture, uNormals, uGrain;
uniform vec3 uAmbient, uSun, uToSun;
uniform vec4 uFog;

// rampColor takes 0 at the sea and 1 on the peaks, and the sine of the slope.
// The macro is the ramp of internal/terrain/colors.go.
vec3 rampColor(float height, float slope) { return TERRAIN_COLOR; }

void main() {
	vec3 n = texture(uNormals, vAt.zw).xyz * 2.0 - 1.0;
	n.z = max(n.z, 0.02);
	// The grain gives ground that is near something to measure speed by.
	float coarse = texture(uGrain, vGrain.xy).r - 0.5, fine = texture(uGrain, vGrain.xy * 32.0).r - 0.5;
#ifdef PICTURED
	vec3 color = texture(uPicture, vAt.xy).rgb * (1.0 + 0.2 * fine);
#else
	float steep = length(normalize(vec3(n.xy * uLand[7].z, n.z)).xy);
	vec3 color = rampColor(vGrain.z * (1.0 + 0.12 * coarse), steep + 0.2 * coarse + 0.08 * fine) * (1.0 + 0.16 * coarse + 0.3 * fine);
#endif
	n = normalize(vec3(n.xy * uLand[4].w, n.z));

	// The overlay of levels of detail has a colour for each zoom, and darkens the edges of tiles.
	vec2 edge = min(vInTile, 1.0 - vInTile) / fwidth(vInTile);
	color = mix(color, uTint.rgb * (min(edge.x, edge.y) < 1.0 ? 0.0 : 1.0), uTint.a);
#ifndef LIT
	vec3 light = uAmbient * dot(n * n, vec3(0.7, 0.88, 1.15)) + uSun * max(dot(n, uToSun), 0.0);
	color = mix(uFog.rgb, color * sqrt(min(light, 1.0) + 0.7 * (1.0 - 1.0 / max(light, 1.0))), vGrain.w);
#endif
	fragment = vec4(color, 1.0);
	describe(n, TAKES_LIGHT);
}
