// The little of three.js that the packer uses: its readers of OBJ and MTL text, and its colour conversion.
declare module "three/addons/loaders/OBJLoader.js" {
  interface Named {
    name: string;
  }
  interface ObjMesh {
    geometry: {
      attributes: Partial<Record<"position" | "uv" | "color", { array: Float32Array }>>;
      /** In corners. Empty when there is one material. */
      groups: { start: number; count: number; materialIndex: number }[];
    };
    material: Named | Named[];
  }
  export class OBJLoader {
    parse(text: string): { children: ObjMesh[]; materialLibraries: string[] };
  }
}

declare module "three/addons/loaders/MTLLoader.js" {
  export interface MaterialInfo {
    kd?: [number, number, number];
    map_kd?: string;
  }
  export class MTLLoader {
    parse(text: string, path: string): { materialsInfo: Record<string, MaterialInfo> };
  }
}

declare module "three/src/math/ColorManagement.js" {
  export function SRGBToLinear(channel: number): number;
  export function LinearToSRGB(channel: number): number;
}
