// Terrain, from its imagery with PICTURED, and otherwise coloured by height and
// slope. Without LIT it takes the sun and the fog here, as light.frag would give them.
in vec4 vAt, vGrain;
in vec2 vInTile;

uniform vec4 uLand[8];
uniform sampler2D uPicture, uNormals, uGrain;
uniform vec3 uAmbient, uSun, uToSun;
uniform vec4 uFog;

// natural takes 0 at the sea and 1 on the peaks, and the sine of the slope.
vec3 natural(float h, float steep) {
	vec3 color = mix(vec3(0.76, 0.71, 0.53), vec3(0.38, 0.56, 0.27), smoothstep(0.0, 0.006, h));
	color = mix(color, vec3(0.50, 0.57, 0.30), smoothstep(0.08, 0.36, h));
	color = mix(color, vec3(0.68, 0.58, 0.39), smoothstep(0.36, 0.60, h));
	color = mix(color, vec3(0.60, 0.56, 0.52), smoothstep(0.66, 0.86, h));
	color = mix(color, mix(vec3(0.56, 0.46, 0.37), vec3(0.50, 0.48, 0.48), smoothstep(0.5, 0.9, h)), smoothstep(0.38, 0.62, steep));
	color = mix(color, vec3(0.97, 0.98, 1.0), smoothstep(0.88, 0.94, h - 0.3 * steep * steep * steep));
	return mix(mix(vec3(0.10, 0.24, 0.42), vec3(0.26, 0.52, 0.62), exp(min(h, 0.0) * 12.0)), color, smoothstep(-0.0002, 0.0002, h));
}

void main() {
	vec3 n = texture(uNormals, vAt.zw).xyz * 2.0 - 1.0;
	n.z = max(n.z, 0.02);
	// The grain gives ground that is near something to measure speed by.
	float coarse = texture(uGrain, vGrain.xy).r - 0.5, fine = texture(uGrain, vGrain.xy * 32.0).r - 0.5;
#ifdef PICTURED
	vec3 color = texture(uPicture, vAt.xy).rgb * (1.0 + 0.2 * fine);
#else
	float steep = length(normalize(vec3(n.xy * uLand[7].z, n.z)).xy);
	vec3 color = natural(vGrain.z * (1.0 + 0.12 * coarse), steep + 0.2 * coarse + 0.08 * fine) * (1.0 + 0.16 * coarse + 0.3 * fine);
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
