@_exported import RostrumCore
