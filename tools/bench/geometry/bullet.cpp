#include "tools/bench/geometry/bullet.h"

#include <algorithm>
#include <btBulletCollisionCommon.h>
#include <memory>
#include <vector>

namespace
{

btVector3 vector_of(const double *xyz)
{
    return {static_cast<btScalar>(xyz[0]), static_cast<btScalar>(xyz[1]), static_cast<btScalar>(xyz[2])};
}

/// Bullet has a quicker test for two boxes, so it is told which solids are boxes.
std::unique_ptr<btCollisionShape> shape_of(const std::vector<btVector3> &corners, const btVector3 &half)
{
    const auto is_box_corner = [&](const btVector3 &corner) {
        return (corner.absolute() - half).fuzzyZero();
    };
    if (corners.size() == 8 && std::all_of(corners.begin(), corners.end(), is_box_corner))
        return std::make_unique<btBoxShape>(half);
    auto hull = std::make_unique<btConvexHullShape>(*corners.data(), static_cast<int>(corners.size()));
    hull->setMargin(0);
    hull->recalcLocalAabb();
    return hull;
}

class lodging : public btCollisionWorld::ContactResultCallback
{
  public:
    explicit lodging(double touching) : touching(touching)
    {
    }

    bool is_lodged() const
    {
        return found;
    }

    /// One deep contact settles it, so Bullet is spared the rest.
    bool needsCollision(btBroadphaseProxy * /*solid*/) const override
    {
        return !found;
    }

    btScalar addSingleResult(btManifoldPoint &contact, const btCollisionObjectWrapper * /*first*/,
                             int /*part*/, int /*index*/, const btCollisionObjectWrapper * /*second*/,
                             int /*part*/, int /*index*/) override
    {
        found = found || contact.getDistance() < -touching;
        return 0;
    }

  private:
    double touching;
    bool found = false;
};

} // namespace

struct ng_bullet {
    std::vector<std::unique_ptr<btTriangleMesh>> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> solids;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache no_pairs; // the solids never meet each other
    btDbvtBroadphase broadphase{&no_pairs};
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

ng_bullet *ng_bullet_create(void)
{
    return new ng_bullet;
}

void ng_bullet_destroy(ng_bullet *bullet)
{
    delete bullet;
}

static void add_object(ng_bullet *bullet, std::unique_ptr<btCollisionShape> shape, const btVector3 &centre)
{
    bullet->shapes.push_back(std::move(shape));
    bullet->solids.push_back(std::make_unique<btCollisionObject>());
    btCollisionObject *solid = bullet->solids.back().get();
    solid->setCollisionShape(bullet->shapes.back().get());
    solid->setWorldTransform(btTransform(btMatrix3x3::getIdentity(), centre));
    bullet->world.addCollisionObject(solid);
}

void ng_bullet_add_solid(ng_bullet *bullet, const double *corners, size_t corner_count)
{
    std::vector<btVector3> points;
    btVector3 low = vector_of(corners);
    btVector3 high = low;
    for (size_t i = 0; i < corner_count; i++) {
        points.push_back(vector_of(corners + 3 * i));
        low.setMin(points.back());
        high.setMax(points.back());
    }
    const btVector3 centre = (low + high) / 2;
    for (btVector3 &point : points)
        point -= centre;
    add_object(bullet, shape_of(points, high - centre), centre);
}

void ng_bullet_add_mesh(ng_bullet *bullet, const float *corners, size_t triangle_count)
{
    bullet->meshes.push_back(std::make_unique<btTriangleMesh>());
    btTriangleMesh *mesh = bullet->meshes.back().get();
    for (const float *c = corners; c < corners + 9 * triangle_count; c += 9)
        mesh->addTriangle({c[0], c[1], c[2]}, {c[3], c[4], c[5]}, {c[6], c[7], c[8]});
    add_object(bullet, std::make_unique<btBvhTriangleMeshShape>(mesh, true), {0, 0, 0});
}

void ng_bullet_finish(ng_bullet *bullet)
{
    bullet->broadphase.optimize();
}

double ng_bullet_trace(const ng_bullet *bullet, const double origin[3], const double direction[3],
                       double length)
{
    const btVector3 from = vector_of(origin);
    const btVector3 to = from + vector_of(direction) * static_cast<btScalar>(length);
    btCollisionWorld::ClosestRayResultCallback nearest(from, to);
    bullet->world.rayTest(from, to, nearest);
    return nearest.m_closestHitFraction * length;
}

bool ng_bullet_is_lodged(ng_bullet *bullet, const double centre[3], const double half[3],
                         const double heading[3], double touching)
{
    const btVector3 x = vector_of(heading);
    btBoxShape shape(vector_of(half));
    btCollisionObject box;
    box.setCollisionShape(&shape);
    box.setWorldTransform(
        btTransform(btMatrix3x3(x.x(), -x.y(), 0, x.y(), x.x(), 0, 0, 0, 1), vector_of(centre)));
    lodging result(touching);
    bullet->world.contactTest(&box, result);
    return result.is_lodged();
}
