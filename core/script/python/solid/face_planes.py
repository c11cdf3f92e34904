# The plane of some flat faces of a body.

import build123d as bd

from .planes import tilted_plane, world_plane


class FacePlane:
    """`uv` is the plane to sketch on. If the faces look along a world axis, its u and v are those
    of the parallel world plane. On slanted faces they count from the centroid, with u level."""

    def __init__(self, faces: set[bd.Face], from_centroid: bool = False, offset: float = 0) -> None:
        if not faces or not all(face.is_planar for face in faces):
            raise ValueError("the rule must select faces, and only flat ones")
        self.faces = sorted(faces, key=lambda face: tuple(face.center()))
        self.outward = self.faces[0].normal_at()
        moment = sum((face.center() * face.area for face in self.faces), bd.Vector())
        centroid = moment / sum(face.area for face in self.faces)
        for face in faces:
            height = (face.center() - centroid).dot(self.outward)
            if (face.normal_at() - self.outward).length > 1e-6 or abs(height) > 1e-4:
                raise ValueError("the rule selects faces that are not in one plane")

        self.centroid = centroid + self.outward * offset
        self.uv = tilted_plane(self.outward, self.centroid)
        for plane in map(world_plane, ("xy", "xz", "yz")):
            if plane.z_dir.cross(self.outward).length < 1e-9:
                self.outward = plane.z_dir * round(plane.z_dir.dot(self.outward))
                foot = plane.z_dir * plane.z_dir.dot(self.centroid)
                self.uv = bd.Plane(
                    self.centroid if from_centroid else foot, plane.x_dir, plane.z_dir
                )
        self.inward = -self.outward
        self.is_seen_from_behind = self.uv.z_dir.dot(self.outward) < 0
        self.looking_out = bd.Plane(self.centroid, z_dir=self.outward)
        self.looking_in = bd.Plane(self.centroid, z_dir=self.inward)
