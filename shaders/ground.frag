// Terrain. Its colour is that of its imagery with PICTURED, that of the layer's own ramp with RAMP, and
// otherwise built in. BLENDED mixes in the tiles of a coarser zoom, EDITED adds the layer's edits, and MATERIALS
// those that are painted or put there by rule, as internal/terrain/paint does. Without LIT it takes the
// sun and the fog here, as light.frag would give them.
in vec4 vAt, vGrain;
in vec3 vPatch;

uniform vec4 uLand[11]; // a batch.TerrainPatch
uniform sampler2D uPicture, uNormals, uGrain;
uniform sampler2D uCoarsePicture, uCoarseNormals;
uniform sampler2D uRamp; // a row of level colours over one of steep colours
uniform sampler2DArray uEdits; // the picture of an edits.Window
uniform sampler2DArray uMaterials;
uniform vec4 uCoats[4 * 8]; // four to a material, as in batch.TerrainCoat
uniform int uCount;
uniform vec3 uAmbient, uSun, uToSun;
uniform vec4 uFog;

// builtinColor takes 0 at the sea and 1 on the peaks, and the sine of the slope.
// The macro is the ramp of internal/terrain/colors.go.
vec3 builtinColor(float height, float slope) { return TERRAIN_COLOR; }

// tileColor reads a tile, and mixes in its share of the coarser one at part.
vec3 tileColor(sampler2D own, vec2 at, sampler2D coarser, vec4 part, float morphs) {
	vec3 color = texture(own, at).rgb;
#ifdef BLENDED
	color = mix(color, texture(coarser, part.xy + vPatch.xy * part.z).rgb, mix(part.w, 1.0, vPatch.z * morphs));
#endif
	return color;
}

void main() {
	vec3 n = tileColor(uNormals, vAt.zw, uCoarseNormals, uLand[8], uLand[10].w) * 2.0 - 1.0;
	vec2 tilt = n.xy / max(n.z, 0.02);
#ifdef EDITED
	vec2 inWindow = uLand[9].xy + vPatch.xy * uLand[9].z, atNodes = (inWindow + uLand[9].w) / float(textureSize(uEdits, 0).x);
	vec3 shape = texture(uEdits, vec3(atNodes, 0.0)).xyz;
	vec2 added = (shape.xy * 255.0 - 128.0) / 127.0;
	tilt = tilt * (1.0 - shape.z) + added * inversesqrt(max(1.0 - dot(added, added), 0.0004));
#endif
	// The grain gives ground that is near something to measure speed by, and makes the edges of colours ragged.
	float coarse = texture(uGrain, vGrain.xy).r - 0.5, fine = texture(uGrain, vGrain.xy * 32.0).r - 0.5;
	float rise = length(tilt) * uLand[7].z, steep = rise * inversesqrt(1.0 + rise * rise);
	float inRamp = (vGrain.z - uLand[7].x) * uLand[7].y;
#if defined(PICTURED)
	vec3 color = tileColor(uPicture, vAt.xy, uCoarsePicture, uLand[5], uLand[10].z) * (1.0 + 0.2 * fine);
#elif defined(RAMP)
	vec2 at = vec2(inRamp + 0.012 * coarse, 0.25 + 0.5 * smoothstep(0.38, 0.62, steep + 0.2 * coarse + 0.08 * fine));
	vec3 color = textureLod(uRamp, at, 0.0).rgb * (1.0 + 0.16 * coarse + 0.3 * fine);
#else
	vec3 color = builtinColor(inRamp * (1.0 + 0.12 * coarse), steep + 0.2 * coarse + 0.08 * fine) * (1.0 + 0.16 * coarse + 0.3 * fine);
#endif

#ifdef MATERIALS
#ifdef EDITED
	vec4 first = texture(uEdits, vec3(atNodes, 1.0)), second = texture(uEdits, vec3(atNodes, 2.0));
#else
	vec4 first = vec4(0.0), second = vec4(0.0);
#endif
	vec4 spot = vec2(vGrain.z, degrees(atan(rise))).xxyy, painted = vec4(0.0);
	float bare = 1.0, ragged = 1.5 * coarse + 0.7 * fine, mottled = 1.0 + 0.3 * coarse + 0.2 * fine;
	int i = 0;
	do {
		vec4 place = uCoats[4 * i], tint = uCoats[4 * i + 1], scale = uCoats[4 * i + 2];
		vec3 texel = texture(uMaterials, vec3(place.xy + vPatch.xy * place.z, place.w)).rgb;
		// Where materials meet, the light parts of each stand out of the other, as stones do out of grass.
		float height = clamp(dot(texel, vec3(tint.w)), 0.4, 1.8);
		texel *= tint.rgb * mottled;
		vec4 edges = smoothstep(0.0, 1.0, spot * scale + uCoats[4 * i + 3] + sign(scale) * ragged);
		color = mix(color, texel, edges.x * edges.y * edges.z * edges.w);
		vec4 slot = place.w - vec4(0.0, 1.0, 2.0, 3.0);
		float weight = dot(first, step(abs(slot), vec4(0.5))) + dot(second, step(abs(slot - 4.0), vec4(0.5)));
		bare -= weight;
		weight *= height * height;
		painted += vec4(texel, 1.0) * weight * weight;
	} while (++i < uCount);
	bare *= 1.0 + 1.5 * fine;
	painted += vec4(color, 1.0) * bare * bare;
	color = painted.rgb / painted.a;
#endif
	n = normalize(vec3(tilt * uLand[4].w, 1.0));

	// The overlay of levels of detail has a colour for each zoom, and darkens the edges of tiles.
	vec2 inTile = uLand[2].xy + vPatch.xy * uLand[2].z, edge = min(inTile, 1.0 - inTile) / (fwidth(vPatch.xy) * uLand[2].z);
	color = mix(color, uTint.rgb * (min(edge.x, edge.y) < 1.0 ? 0.0 : 1.0), uTint.a);
#ifndef LIT
	vec3 light = uAmbient * dot(n * n, vec3(0.7, 0.88, 1.15)) + uSun * max(dot(n, uToSun), 0.0);
	color = mix(uFog.rgb, color * sqrt(min(light, 1.0) + 0.7 * (1.0 - 1.0 / max(light, 1.0))), vGrain.w);
#endif
#ifdef EDITED
	if (texelFetch(uEdits, ivec3(inWindow, 0), 0).a > 0.4) discard;
#endif
	fragment = vec4(color, 1.0);
	describe(n, TAKES_LIGHT);
}
