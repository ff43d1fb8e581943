// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "Example",
    platforms: [.macOS(.v15)],
    // Outside this repository, use `.package(url:branch:)` with its git URL.
    dependencies: [.package(name: "rostrum", path: "../..")],
    targets: [.executableTarget(name: "Example", dependencies: [.product(name: "Rostrum", package: "rostrum")])]
)
