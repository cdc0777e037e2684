// Lights the surfaces that were drawn, once for each pixel. Light adds up as the
// square of what is shown. Positions are measured from the eye. A software renderer
// runs both sides of every branch, so what a cell does not need is left out by the
// macros SOFT, CASTERS, LAMPS, SPOTS and TERRAIN.
uniform sampler2D uPicture, uDepths, uNormals;
uniform sampler2DArrayShadow uShadows, uSunShadow; // six layers a lamp, and one

uniform mat3 uSight; // times (x, y, 1) is a pixel's line of sight, or without perspective its place
uniform vec3 uForward;
uniform bool uPerspective;
uniform vec3 uAmbient, uSun, uToSun;
uniform mat4 uSunMap;
uniform float uSunTexel, uLampTexel; // in units, and in units at distance 1
uniform vec4 uFog;                   // its colour, and one over its distance

// Two to a lamp, as in batch.Lamp. The first uCasters have shadows.
uniform vec4 uLamps[2 * 96];
// One to a lamp, as in batch.Cone. The last serves all further lamps.
const int CONES = 40;
uniform vec4 uCones[CONES];
uniform int uCount, uCasters;

const float SHADOW_NEAR = 4.0;

float seen(sampler2DArrayShadow map, vec4 at) {
#ifndef SOFT
	return texture(map, at);
#else
	vec2 d = vec2(0.6, -0.6) / float(textureSize(map, 0).x);
	return 0.25 * (texture(map, at + vec4(d.xx, 0, 0)) + texture(map, at + vec4(d.xy, 0, 0)) +
		texture(map, at + vec4(d.yx, 0, 0)) + texture(map, at + vec4(d.yy, 0, 0)));
#endif
}

float seenByLamp(vec3 d, vec3 normal, float slot) {
	d += normal * (0.2 + 1.6 * uLampTexel * length(d));
	vec3 a = abs(d);
	vec4 face = a.x >= max(a.y, a.z) ? vec4(d.yzx, 0.0) : a.y >= a.z ? vec4(d.zxy, 2.0) : vec4(d, 4.0);
	float ahead = abs(face.z), layer = 6.0 * slot + face.w + float(face.z < 0.0);
	return seen(uShadows, vec4(face.xy / ahead * 0.5 + 0.5, layer, 1.0 - SHADOW_NEAR / max(ahead * (1.0 - uLampTexel) - 0.3, 1.0)));
}

// Light that only grazes a surface still counts, as it must where a lamp lies in the plane of a map.
// It falls evenly when bend is a half, and sooner when that is more.
float lampAt(vec3 d, vec3 normal, bool faces, float reach, float bend) {
	float apart = length(d) + 1e-3, left = max(1.0 - apart * reach, 0.0), slope = -dot(d, normal) / apart;
	left *= (1.0 - bend) / mix(bend, 1.0 - bend, left);
	return left * left * (faces ? clamp(1.0 + 8.0 * slope, 0.0, 1.0) * (0.4 + 0.6 * slope) : 0.7);
}

float withinCone(vec3 d, vec4 cone) {
	float share = clamp(dot(d, cone.xyz) / (length(d) + 1e-3) + cone.w, 0.0, 1.0);
	return share * share;
}

#ifdef TERRAIN
uniform sampler2DArray uTerrainShadow; // a layer for each cascade of internal/terrain/shadow
uniform vec4 uCascades[2 + 5];         // a batch.TerrainShadowNumbers

float seenPastTerrain(vec3 p) {
	vec2 axis = uCascades[0].xy, at = vec2(dot(p.xy, axis), p.y * axis.x - p.x * axis.y) + uCascades[0].zw;
	float away = max(max(abs(at.x), abs(at.y)) / 0.85, 0.5), level = min(ceil(0.5 * log2(away)), 4.0), size = exp2(2.0 * level);
	vec2 ground = textureLod(uTerrainShadow, vec3((at - uCascades[2 + int(level)].xy) / size * 0.5 + 0.5, level), 0.0).rg;
	// Whatever is within a texel of the ground counts as on it, so that a coarse mesh never shades itself.
	float texel = uCascades[1].y * size, above = max(p.z + uCascades[1].x - ground.x - texel, 0.0);
	return 1.0 - smoothstep(0.0, uCascades[1].z * texel, ground.y - above) * clamp(8.0 - 8.0 * away / 256.0, 0.0, 1.0);
}
#endif

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec4 color = texelFetch(uPicture, pixel, 0), surface = texelFetch(uNormals, pixel, 0);
	if (surface.a > 0.25) {
		float depth = texelFetch(uDepths, pixel, 0).r;
		vec3 p = uSight * vec3(gl_FragCoord.xy, 1.0), n = surface.xyz * 2.0 - 1.0;
		p = uPerspective ? p * depth : p + uForward * depth;
		bool faces = dot(n, n) > 0.1;
		// A sprite that stands takes the shadow that falls just before its upright axis, so that it never
		// shades itself. Its normal says where that is: see look.frag.
		float aside = faces ? 0.0 : 64.0 * length(n.xy), before = max(aside - 0.5, 0.0);
		vec3 shaded = p - vec3(64.0 * n.xy * aside, 0.0);
		n = faces ? normalize(n) : vec3(0.0);

		vec3 light = uAmbient * (faces ? dot(n * n, vec3(0.7, 0.88, n.z < 0.0 ? 0.55 : 1.15)) : 1.0);
		float sun = faces ? max(dot(n, uToSun), 0.0) : 0.7;
		if (uSunTexel > 0.0 && sun > 0.0) {
			vec3 at = (uSunMap * vec4(shaded + (1.5 * n + uToSun) * uSunTexel + uToSun * before, 1.0)).xyz * 0.5 + 0.5;
			if (all(lessThan(abs(at.xy - 0.5), vec2(0.5)))) sun *= seen(uSunShadow, vec4(at.xy, 0.0, min(at.z, 1.0)));
		}
#ifdef TERRAIN
		sun *= seenPastTerrain(p);
#endif
		light += uSun * sun;
#ifdef CASTERS
		int i = 0;
		do {
			vec4 place = uLamps[2 * i], glow = uLamps[2 * i + 1];
			float share = lampAt(p - place.xyz, n, faces, place.w, fract(glow.w)) * withinCone(p - place.xyz, uCones[i]);
			vec3 way = shaded - place.xyz;
			if (share > 0.0) light += glow.rgb * share * seenByLamp(way * max(1.0 - before / (length(way) + 1e-3), 0.01), n, floor(glow.w));
		} while (++i < uCasters);
#endif
#ifdef LAMPS
		int j = uCasters;
		do {
			vec4 place = uLamps[2 * j], glow = uLamps[2 * j + 1];
#ifdef SPOTS
			glow.rgb *= withinCone(p - place.xyz, uCones[min(j, CONES - 1)]);
#endif
			light += glow.rgb * lampAt(p - place.xyz, n, faces, place.w, fract(glow.w));
		} while (++j < uCount);
#endif
		// Past full brightness, light has ever less effect.
		light = min(light, 1.0) + 0.7 * (1.0 - 1.0 / max(light, 1.0));
		if (surface.a > 0.75) color.rgb *= sqrt(light);
		color.rgb = mix(uFog.rgb, color.rgb, exp(-3.0 * dot(p, p) * uFog.a * uFog.a));
	}
	fragment = color;
}
