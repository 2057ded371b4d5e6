#include "tools/bench/geometry/embree.h"

#include <embree3/rtcore.h>
#include <string.h>

struct ng_embree {
    RTCDevice device;
    RTCScene scene;
};

typedef struct mesh {
    NG_ARRAY(float) coordinates;
    NG_ARRAY(uint32_t) indices;
} mesh;

static void add_hull(mesh *m, const ng_hull *hull)
{
    const uint32_t first = (uint32_t)(m->coordinates.count / 3);
    for (uint32_t i = 0; i < 3 * hull->vertex_count; i++)
        NG_PUSH(m->coordinates, (float)hull->vertices[i / 3].axis[i % 3]);
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++) {
        const uint32_t *corners = hull->corners + face->first_corner;
        for (uint32_t i = 2; i < face->corner_count; i++) {
            NG_PUSH(m->indices, first + corners[0]);
            NG_PUSH(m->indices, first + corners[i - 1]);
            NG_PUSH(m->indices, first + corners[i]);
        }
    }
}

static void fill_buffer(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format,
                        const void *numbers, size_t count)
{
    const size_t size = sizeof(uint32_t); // and of a float
    if (count > 0)
        memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, 3 * size, count / 3), numbers,
               count * size);
}

static RTCGeometry triangles_of(RTCDevice device, const ng_level *level)
{
    mesh m = {0};
    NG_EACH (const ng_brush, brush, level->brushes)
        if (brush->matter == NG_MATTER_SOLID)
            add_hull(&m, brush->hull);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, m.coordinates.items,
                m.coordinates.count);
    fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, m.indices.items, m.indices.count);
    rtcCommitGeometry(geometry);
    free(m.coordinates.items);
    free(m.indices.items);
    return geometry;
}

ng_embree *ng_embree_create(const ng_level *level)
{
    ng_embree *embree = ng_alloc(1, sizeof(*embree));
    embree->device = rtcNewDevice("threads=1");
    embree->scene = rtcNewScene(embree->device);
    rtcSetSceneBuildQuality(embree->scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = triangles_of(embree->device, level);
    rtcAttachGeometry(embree->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(embree->scene);
    return embree;
}

void ng_embree_destroy(ng_embree *embree)
{
    if (embree == NULL)
        return;
    rtcReleaseScene(embree->scene);
    rtcReleaseDevice(embree->device);
    free(embree);
}

double ng_embree_trace(const ng_embree *embree, ng_ray ray, double length)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit query; // the rest of the hit is Embree's to write
    query.ray = (struct RTCRay){.org_x = (float)ray.origin.x,
                                .org_y = (float)ray.origin.y,
                                .org_z = (float)ray.origin.z,
                                .dir_x = (float)ray.direction.x,
                                .dir_y = (float)ray.direction.y,
                                .dir_z = (float)ray.direction.z,
                                .tfar = (float)length,
                                .mask = UINT32_MAX};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(embree->scene, &context, &query);
    return query.ray.tfar;
}
